import { type ChatEvent, IDLE_MS } from "@/server/conversations/live/chat-event.ts";

export const RECONNECT_MS = 1500;

/** `lost` comes after each failed attempt to connect, until the next `hello`. */
export type LiveEvent = ChatEvent | { type: "lost" };

/** Reads this person's stream until the signal aborts, and connects again whenever it breaks or falls silent. */
export function readStream(onEvent: (event: LiveEvent) => void, signal: AbortSignal) {
  let source: EventSource | undefined;
  let timer: ReturnType<typeof setTimeout> | undefined;

  function after(ms: number, act: () => void) {
    clearTimeout(timer);
    timer = setTimeout(act, ms);
  }

  function connect() {
    let openedAt = Number.POSITIVE_INFINITY;
    function broke() {
      source?.close();
      // A stream that had worked for a while may only have been ended by its age, or by a proxy.
      const hadWorked = performance.now() - openedAt > RECONNECT_MS;
      if (!hadWorked) onEvent({ type: "lost" });
      // An EventSource's own retry gives up at the first 503.
      after(hadWorked ? 0 : RECONNECT_MS, connect);
    }
    source = new EventSource("/api/chats/live");
    source.onerror = broke;
    source.onmessage = ({ data }) => {
      openedAt = Math.min(openedAt, performance.now());
      after(IDLE_MS * 2.5, broke);
      onEvent(JSON.parse(data));
    };
    after(IDLE_MS, broke);
  }

  connect();
  signal.addEventListener("abort", () => {
    clearTimeout(timer);
    source?.close();
  });
}
