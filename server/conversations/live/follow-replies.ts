import { TroupeError } from "../../errors.ts";
import { followRun } from "../../runs/follow-run.ts";
import type { Services } from "../../services.ts";
import type { ChatEvent } from "./chat-event.ts";

/** Follows any number of runs side by side, and collects what they write until it is taken. */
export function followReplies(services: Services, onNews: () => void, signal: AbortSignal) {
  const followed = new Set<string>();
  const news: ChatEvent[] = [];
  let failure: unknown;

  function tell(event: ChatEvent) {
    const last = news.at(-1);
    // A reader that has fallen behind gets the words in one piece.
    if (event.type === "text" && event.at > 0 && last?.type === "text" && last.runId === event.runId) {
      last.text += event.text;
    } else news.push(event);
    onNews();
  }

  async function read(runId: string) {
    let at = 0;
    for await (const progress of followRun(services, runId, signal)) {
      if (progress.type === "restart") {
        at = 0;
        tell({ type: "text", runId, at, text: "" });
      } else if (progress.type === "text") {
        tell({ type: "text", runId, at, text: progress.text });
        at += progress.text.length;
      } else if (progress.type === "aside") tell({ ...progress, runId });
    }
  }

  return {
    has: (runId: string) => followed.has(runId),
    follow(runId: string) {
      followed.add(runId);
      void read(runId)
        .catch((error) => {
          // A run goes with its persona or its chat.
          if (!(error instanceof TroupeError && error.code === "not_found")) failure = error;
        })
        .then(() => {
          followed.delete(runId);
          tell({ type: "end", runId });
        });
    },
    /** Throws if a run could not be read, so that the reader connects again and misses nothing. */
    take() {
      if (failure) throw failure;
      return news.splice(0);
    },
  };
}
