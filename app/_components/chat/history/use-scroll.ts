import { useCallback, useEffect, useEffectEvent, useLayoutEffect, useRef, useState } from "react";
import type { ChatMessage } from "../chat.ts";
import type { History } from "./use-history.ts";

const NEAR_END_PX = 32;
/** More is read once the reader is within this many screens of an edge. */
const SCREENS_AHEAD = 2;
/** A scroll that follows a hand's move, or another such scroll, this closely is the hand's too. */
const GLIDE_MS = 1000;
/** In a view this narrow, "Jump to the end" would cover the arrows of a message at the very bottom. */
const NARROW_PX = 640;
const JUMP_BUTTON_PX = 64;

export type Scroll = ReturnType<typeof useScroll>;

/** Tells that `from` is giving way to its version `toId`. What it returns takes that back. */
export type OnSwitch = (from: Pick<ChatMessage, "id" | "position">, toId: string) => () => void;

const findRow = (viewport: HTMLElement | null, id: string) =>
  viewport?.querySelector<HTMLElement>(`[data-message="${CSS.escape(id)}"]`);

const rowsOf = (viewport: HTMLElement) => [...viewport.querySelectorAll<HTMLElement>("[data-message]")];

/**
 * Keeps the end in view until the reader leaves it, and from then on the message that they are reading, whatever
 * comes or goes around it. The browser's own anchoring is off, as Safari has none and it rests at the very top.
 */
export function useScroll(history: History) {
  const viewport = useRef<HTMLElement>(null);
  const content = useRef<HTMLDivElement>(null);
  const place = useRef({
    following: true,
    top: 0,
    handAt: -GLIDE_MS,
    row: null as HTMLElement | null,
    rowTop: 0,
    /** The version that was asked for, and how far down the view its predecessor ended. */
    switched: null as { id: string; position: number; bottom: number } | null,
  }).current;
  const [away, setAway] = useState(false);

  function remember(outer: HTMLElement) {
    place.top = outer.scrollTop;
    const endsInView = (row: HTMLElement) => row.offsetTop + row.offsetHeight > place.top;
    const { row } = place;
    const stillFirst = row?.isConnected && row.offsetTop <= place.top && endsInView(row);
    if (!stillFirst) place.row = rowsOf(outer).find(endsInView) ?? null;
    place.rowTop = place.row?.offsetTop ?? 0;
  }

  function hold() {
    const outer = viewport.current;
    if (!outer) return;
    const moved = place.row?.isConnected ? place.row.offsetTop - place.rowTop : 0;
    if (place.following && history.reachesEnd) outer.scrollTop = outer.scrollHeight;
    // A list that has lost its top may have had its position clamped already.
    else if (moved !== 0) outer.scrollTop = (moved < 0 ? place.top : outer.scrollTop) + moved;
    // A list that shrinks pulls the view up, which is not the reader leaving.
    remember(outer);
  }

  /** Not for a scroll by the focus or a screen reader, which would lose the button that it is heading for. */
  function readAhead({ scrollTop, scrollHeight, clientHeight }: HTMLElement) {
    place.handAt = performance.now();
    if (history.loading || history.error || place.following) return;
    const near = clientHeight * SCREENS_AHEAD;
    if (scrollTop < near) history.loadEarlier?.();
    else if (scrollHeight - scrollTop - clientHeight < near) history.loadLater?.();
  }

  function onScroll() {
    const outer = viewport.current;
    if (!outer) return;
    const { scrollTop, scrollHeight, clientHeight } = outer;
    // Text can arrive between a scroll and its event, so only a move upwards counts as leaving.
    if (scrollHeight - scrollTop - clientHeight < NEAR_END_PX) place.following = history.reachesEnd;
    else if (scrollTop < place.top) place.following = false;
    // A row that has moved since the last look is for `hold` to make up for.
    if (place.row?.isConnected && place.row.offsetTop !== place.rowTop) hold();
    else remember(outer);
    setAway(!place.following);
    if (performance.now() - place.handAt < GLIDE_MS) readAhead(outer);
  }

  const onResize = useEffectEvent(hold);
  useEffect(() => {
    const observer = new ResizeObserver(() => onResize());
    for (const element of [viewport.current, content.current]) if (element) observer.observe(element);
    return () => observer.disconnect();
  }, []);

  const onSwitch = useCallback<OnSwitch>(
    ({ id, position }, toId) => {
      const outer = viewport.current;
      const row = findRow(outer, id);
      if (outer && row) {
        const lowest = outer.clientHeight - (outer.clientWidth < NARROW_PX ? JUMP_BUTTON_PX : 0);
        const bottom = Math.min(lowest, row.offsetTop + row.offsetHeight - outer.scrollTop);
        place.switched = { id: toId, position, bottom };
      }
      return () => {
        place.switched = null;
      };
    },
    [place],
  );

  /** A version brings along what followed it, and following that to its end would carry the reader off. */
  function stayAtSwitch() {
    const [outer, { switched }] = [viewport.current, place];
    if (!outer || !switched) return;
    const row = findRow(outer, switched.id);
    if (row) place.switched = null;
    if (history.end <= switched.position) return;
    place.following = false;
    if (!row) return history.reveal(switched.position);
    outer.scrollTop = row.offsetTop + row.offsetHeight - switched.bottom;
    // A row that was out of the document meanwhile has dropped the focus.
    if (document.activeElement === document.body) row.querySelector("button")?.focus({ preventScroll: true });
    remember(outer);
    onScroll();
  }

  const edges = `${history.messages[0]?.id} ${history.messages.at(-1)?.id}`;
  const onNewEdges = useEffectEvent(() => {
    stayAtSwitch();
    hold();
    if (place.following && !history.loading) history.returnToEnd();
  });
  // biome-ignore lint/correctness/useExhaustiveDependencies: the window can slide and keep its height
  useLayoutEffect(() => onNewEdges(), [edges]);

  const onHand = () => {
    place.handAt = performance.now();
  };
  return {
    content,
    away: away || !history.reachesEnd,
    viewportProps: {
      ref: viewport,
      onScroll,
      onWheel: () => viewport.current && readAhead(viewport.current),
      onTouchMove: () => viewport.current && readAhead(viewport.current),
      onPointerDown: (event: { target: unknown }) => event.target === viewport.current && onHand(),
      onKeyDown: ({ key }: { key: string }) => /^(Arrow|Page|Home|End| )/.test(key) && onHand(),
    },
    onSwitch,
    toEnd() {
      place.switched = null;
      place.following = true;
      setAway(false);
      history.returnToEnd();
      hold();
    },
    leaveEnd() {
      place.following = false;
    },
    /** Tells whether the message is in the document. */
    toMessage(id: string) {
      const outer = viewport.current;
      const row = findRow(outer, id);
      if (!outer || !row) return false;
      outer.scrollTop = row.offsetTop - Math.max(16, (outer.clientHeight - row.offsetHeight) / 2);
      row.focus({ preventScroll: true });
      remember(outer);
      place.following = false;
      onScroll();
      return true;
    },
  };
}
