import { join } from "node:path";
import type { Config } from "../../config.ts";
import type { LocalModel } from "./local-models.ts";
import { startLocalModel } from "./start-local-model.ts";

export type EmbeddingRuntime = ReturnType<typeof createEmbeddingRuntime>;

/** What one process holds of embeddings. No thread starts until a model is asked for. */
export function createEmbeddingRuntime(config: Config) {
  let running: ReturnType<typeof startLocalModel> | undefined;
  let closing: Promise<unknown> = Promise.resolve();

  function release() {
    closing = Promise.all([closing, running?.close()]);
    running = undefined;
    return closing;
  }

  return {
    /** Until then, searches do not wait for a model that has just failed one. */
    restUntil: 0,
    /** The key of the model that this process has tried and found working. */
    adopted: undefined as string | undefined,
    /** The spaces whose budgets have refused a batch, and when each is tried again. */
    overBudget: new Map<string, number>(),
    state: () => running?.state,
    local(model: LocalModel) {
      if (running?.id !== model.id || running.state.failure) void release();
      running ??= startLocalModel({
        model,
        folder: join(config.dataDir, "models"),
        hubUrl: config.modelHubUrl,
      });
      return running;
    },
    release,
  };
}
