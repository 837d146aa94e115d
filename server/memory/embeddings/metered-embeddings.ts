import type { PaidModel } from "../../models/budgets/needs.ts";
import { reserve } from "../../models/budgets/reserve.ts";
import { ModelError } from "../../models/model-error.ts";
import type { ProviderAccess } from "../../models/model-target.ts";
import type { Services } from "../../services.ts";
import { embedWithProvider } from "./provider-embeddings.ts";

export interface Embedding {
  /** A search waits for it, so it goes ahead of any backlog and waits for no other call's reservation. */
  urgent?: boolean;
  /** Whose budget pays. Left out, only the installation's. */
  spaceId?: string;
  /** The owner is trying the model, which no limit stops. */
  trial?: boolean;
}

/** The usual rate. With the margin that a reservation adds, half of it covers a token for every byte. */
const BYTES_A_TOKEN = 4;

/** Has a provider embed some texts within the budget, or throws a `BudgetError`. */
export async function embedMetered(
  services: Services,
  { provider, model }: { provider: ProviderAccess; model: PaidModel },
  texts: string[],
  signal: AbortSignal,
  { urgent, spaceId, trial }: Embedding = {},
) {
  const estimate = Math.ceil(Buffer.byteLength(texts.join("")) / BYTES_A_TOKEN);
  const reservation = await reserve(
    services,
    {
      ...{
        payer: { spaceId: spaceId ?? null },
        purpose: trial ? "test" : "embedding",
        model: { ...model, id: null },
      },
      ...{ inputTokens: 2 * estimate, maxOutputTokens: 0, impatient: urgent },
    },
    signal,
  );
  const started = performance.now();
  const durationMs = () => Math.round(performance.now() - started);
  const usageOf = (reported?: number) => ({
    ...{ inputTokens: reported || estimate, estimated: !reported },
    ...{ outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0, reasoningTokens: 0 },
  });
  try {
    const { vectors, tokens } = await embedWithProvider(provider, model.modelId, texts, signal);
    await reservation.settle({ state: "complete", usage: usageOf(tokens), durationMs: durationMs() });
    return vectors;
  } catch (error) {
    const errorKind = error instanceof ModelError ? error.kind : "unknown";
    // A provider charges for a request that it took, whether or not anybody waited for the answer.
    const usage = signal.aborted || errorKind === "timeout" ? usageOf() : undefined;
    const ending = signal.aborted
      ? ({ state: "cancelled" } as const)
      : ({ state: "failed", errorKind } as const);
    await reservation.settle({ ...ending, usage, durationMs: durationMs() });
    throw error;
  }
}
