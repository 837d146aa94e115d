import { EventEmitter } from "node:events";

export interface ReplyDraft {
  attempt: number;
  text: string;
}

export type Drafts = ReturnType<typeof createDrafts>;

/** The replies being written in this process. A follower here sees each word before the tape has it. */
export function createDrafts() {
  const drafts = new Map<string, ReplyDraft>();
  const emitter = new EventEmitter().setMaxListeners(0);

  return {
    get: (runId: string) => drafts.get(runId),
    set(runId: string, draft: ReplyDraft) {
      drafts.set(runId, draft);
      emitter.emit(runId);
    },
    delete: (runId: string) => drafts.delete(runId),
    subscribe(runId: string, listener: () => void) {
      emitter.on(runId, listener);
      return () => emitter.off(runId, listener);
    },
  };
}
