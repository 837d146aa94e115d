import { type RefObject, useEffect, useEffectEvent } from "react";

const FAR_ENOUGH = 64;
/** The browser's own gestures for back and forward begin here. */
const EDGE = 24;
/** Within the transcript's padding, so that nothing scrolls sideways. */
const MOST_SHIFT = 14;

/** A sideways swipe on a message steps through its versions. To the left is onward. */
export function useSwipe(ref: RefObject<HTMLElement | null>, enabled: boolean, step: (by: 1 | -1) => void) {
  const onStep = useEffectEvent(step);
  useEffect(() => {
    const element = ref.current;
    if (!element || !enabled) return;
    let start: Touch | undefined;
    let distance = 0;

    const follow = (to: number) => {
      distance = to;
      const share = Math.max(-1, Math.min(1, to / FAR_ENOUGH));
      element.style.translate = to ? `${share * MOST_SHIFT}px` : "";
      element.style.opacity = to ? `${1 - Math.abs(share) * 0.4}` : "";
    };
    const cancel = () => {
      start = undefined;
      follow(0);
    };
    const stop = new AbortController();
    const on = (type: `touch${"start" | "move" | "end" | "cancel"}`, listener: (event: TouchEvent) => void) =>
      element.addEventListener(type, listener, { passive: true, signal: stop.signal });

    on("touchstart", ({ touches: [touch, second], target }) => {
      cancel();
      const scrollsItself = target instanceof Element && target.closest("pre, table, textarea");
      const isInside = touch && touch.clientX > EDGE && touch.clientX < innerWidth - EDGE;
      if (isInside && !second && !scrollsItself && getSelection()?.isCollapsed !== false) start = touch;
    });
    on("touchmove", ({ touches: [touch] }) => {
      if (!start || !touch) return;
      const [across, down] = [touch.clientX - start.clientX, Math.abs(touch.clientY - start.clientY)];
      if (down > 16 && down > Math.abs(across) / 2) cancel();
      else follow(Math.abs(across) > 12 ? across : 0);
    });
    on("touchend", () => {
      if (Math.abs(distance) >= FAR_ENOUGH && getSelection()?.isCollapsed !== false)
        onStep(distance < 0 ? 1 : -1);
      cancel();
    });
    on("touchcancel", cancel);
    return () => {
      stop.abort();
      cancel();
    };
  }, [ref, enabled]);
}
