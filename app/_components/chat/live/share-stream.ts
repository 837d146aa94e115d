const CHECK_MS = 1000;

type Note<Event> =
  | { kind: "event"; event: Event }
  /** Its sender holds the stream. The highest claim keeps it. */
  | { kind: "holding"; claim: number }
  | { kind: "asking" }
  | { kind: "leaving" }
  | { kind: "signed-out" };

export interface Tab<Event> {
  channel: BroadcastChannel;
  isVisible(): boolean;
  /** Opens the stream, which must begin with all that a newcomer needs. */
  read(onEvent: (event: Event) => void, signal: AbortSignal): void;
  onEvent(event: Event): void;
}

/**
 * Over HTTP/1.1 a browser makes six connections to a host, so its tabs share one stream: the last to have opened or
 * come into view holds it, and passes its events on. Web Locks would elect a tab too, but not on a plain `http`
 * address, and would leave the stream with a tab that a phone has frozen.
 */
export function shareStream<Event>({ channel, isVisible, read, onEvent }: Tab<Event>) {
  let held: { claim: number; reading: AbortController } | undefined;
  let highest = 0;
  let unanswered = 0;
  const post = (note: Note<Event>) => channel.postMessage(note);

  function release() {
    held?.reading.abort();
    held = undefined;
    unanswered = 0;
  }

  function take() {
    release();
    highest = Math.max(Date.now(), highest + 1) + Math.random();
    held = { claim: highest, reading: new AbortController() };
    post({ kind: "holding", claim: highest });
    read((event) => {
      post({ kind: "event", event });
      onEvent(event);
    }, held.reading.signal);
  }

  channel.onmessage = ({ data: note }: MessageEvent<Note<Event>>) => {
    if (note.kind === "event" || note.kind === "holding") unanswered = 0;
    if (note.kind === "holding") highest = Math.max(highest, note.claim);
    if (!held) {
      if (note.kind === "event") onEvent(note.event);
      else if (note.kind === "leaving" && isVisible()) take();
    } else if (note.kind === "signed-out") take();
    else if (highest > held.claim) release();
    else if (note.kind !== "event") post({ kind: "holding", claim: held.claim });
  };

  // A tab that has crashed or is frozen does not say so. A hidden one's timers are slowed, but not its answers.
  const checking = setInterval(() => {
    if (held || !isVisible()) return;
    if (++unanswered > 2) take();
    else post({ kind: "asking" });
  }, CHECK_MS);

  function leave() {
    if (held) post({ kind: "leaving" });
    release();
  }

  take();
  return {
    take,
    leave,
    close() {
      leave();
      clearInterval(checking);
      channel.close();
    },
  };
}
