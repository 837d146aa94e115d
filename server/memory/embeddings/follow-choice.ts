import { pause } from "../../alarm.ts";
import type { Services } from "../../services.ts";

/** For a process that is no worker. It loads a model only for a search, and lets go of it when the choice changes. */
export async function followEmbeddingChoice({ events, embeddings }: Services, shutdown: AbortSignal) {
  const unsubscribe = events.subscribe("embeddings", () => {
    embeddings.restUntil = 0;
    void embeddings.release();
  });
  await pause(Infinity, shutdown);
  unsubscribe();
}
