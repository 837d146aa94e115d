import { useEffect, useLayoutEffect, useRef, useState } from "react";

const NEAR_END_PX = 32;

/** Keeps the end of a growing list in view until the reader scrolls up, and their place when it grows at the top. */
export function useFollowEnd(itemsAbove: number) {
  const viewport = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({ following: true, top: 0, height: 0, itemsAbove });
  const [away, setAway] = useState(false);

  function onScroll() {
    if (!viewport.current) return;
    const { scrollTop, scrollHeight, clientHeight } = viewport.current;
    // Text can arrive between a scroll and its event, so only a move upwards counts as leaving.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) place.current.following = true;
    else if (scrollTop < place.current.top) place.current.following = false;
    place.current.top = scrollTop;
    setAway(!place.current.following);
  }

  function toEnd() {
    place.current.following = true;
    viewport.current?.scrollTo({ top: viewport.current.scrollHeight });
  }

  useEffect(() => {
    const [outer, inner] = [viewport.current, content.current];
    if (!outer || !inner) return;
    const observer = new ResizeObserver(() => {
      place.current.height = outer.scrollHeight;
      if (!place.current.following) return;
      outer.scrollTo({ top: outer.scrollHeight });
      // A list that shrinks pulls the view up, which is not the reader leaving.
      place.current.top = outer.scrollTop;
    });
    observer.observe(outer);
    observer.observe(inner);
    return () => observer.disconnect();
  }, []);

  useLayoutEffect(() => {
    if (viewport.current && itemsAbove > place.current.itemsAbove) {
      viewport.current.scrollTop = place.current.top + viewport.current.scrollHeight - place.current.height;
    }
    place.current.itemsAbove = itemsAbove;
  }, [itemsAbove]);

  return { viewport, content, onScroll, toEnd, away };
}
