import { EventEmitter } from "node:events";
import { follows, type Piece } from "./draft-relay.ts";

export interface ReplyDraft {
  attempt: number;
  text: string;
}

export type Drafts = ReturnType<typeof createDrafts>;

/** The replies being written. A follower sees each word before the tape has it, and `relay` reaches one elsewhere. */
export function createDrafts(relay?: (piece: Piece) => void) {
  const drafts = new Map<string, ReplyDraft & { restarts: number }>();
  /** What other processes have passed on, for as long as somebody here follows it. */
  const heard = new Map<string, Piece>();
  const emitter = new EventEmitter().setMaxListeners(0);

  return {
    get: (runId: string) => drafts.get(runId),
    /** `isWatched` is for a reply that somebody reads word by word, as nobody does on a platform. */
    set(runId: string, draft: ReplyDraft, isWatched = false) {
      const { restarts = 0, text: before = "" } = drafts.get(runId) ?? {};
      drafts.set(runId, { ...draft, restarts });
      emitter.emit(runId);
      const from = before.length;
      if (isWatched) relay?.({ runId, attempt: draft.attempt, restarts, from, text: draft.text.slice(from) });
    },
    /** Goes with a `restart` on the tape. Counting both tells a follower whether it has read that far. */
    restart(runId: string, attempt: number) {
      drafts.set(runId, { attempt, text: "", restarts: (drafts.get(runId)?.restarts ?? 0) + 1 });
    },
    delete: (runId: string) => drafts.delete(runId),
    hear(piece: Piece) {
      if (emitter.listenerCount(piece.runId) === 0) return;
      const last = heard.get(piece.runId);
      if (last && follows(piece, last)) last.text += piece.text;
      else heard.set(piece.runId, piece);
      emitter.emit(piece.runId);
    },
    /** The most that is known of a reply, given what its tape holds so far. */
    beyondTape(runId: string, tape: { attempt: number; restarts: number; text: string }) {
      const isCurrent = (draft: Omit<typeof tape, "text">) =>
        draft.attempt === tape.attempt && draft.restarts === tape.restarts;
      const own = drafts.get(runId);
      if (own && isCurrent(own)) return own.text;
      // One who began to follow midway has to wait until the tape reaches what they heard first.
      const piece = heard.get(runId);
      if (!piece || !isCurrent(piece) || piece.from > tape.text.length) return tape.text;
      return tape.text + piece.text.slice(tape.text.length - piece.from);
    },
    subscribe(runId: string, listener: () => void) {
      emitter.on(runId, listener);
      return () => {
        emitter.off(runId, listener);
        if (emitter.listenerCount(runId) === 0) heard.delete(runId);
      };
    },
  };
}
