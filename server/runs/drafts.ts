import { EventEmitter } from "node:events";

export interface ReplyDraft {
  attempt: number;
  text: string;
}

export type Drafts = ReturnType<typeof createDrafts>;

/** The replies being written in this process. A follower here sees each word before the tape has it. */
export function createDrafts() {
  const drafts = new Map<string, ReplyDraft & { restarts: number }>();
  const emitter = new EventEmitter().setMaxListeners(0);

  return {
    get: (runId: string) => drafts.get(runId),
    set(runId: string, draft: ReplyDraft) {
      drafts.set(runId, { ...draft, restarts: drafts.get(runId)?.restarts ?? 0 });
      emitter.emit(runId);
    },
    /** Goes with a `restart` on the tape. Counting both tells a follower whether it has read that far. */
    restart(runId: string, attempt: number) {
      drafts.set(runId, { attempt, text: "", restarts: (drafts.get(runId)?.restarts ?? 0) + 1 });
    },
    delete: (runId: string) => drafts.delete(runId),
    subscribe(runId: string, listener: () => void) {
      emitter.on(runId, listener);
      return () => emitter.off(runId, listener);
    },
  };
}
