import { searchIndex } from "../../../db/schema/index.ts";
import { TroupeError } from "../../errors.ts";
import { BudgetError } from "../../models/budgets/budget-error.ts";
import type { Services } from "../../services.ts";
import { loadEmbedder, loadSearchIndex, type SearchIndex } from "./load-embedder.ts";
import { seemsEnglish } from "./seems-english.ts";

export interface Waiting {
  signal?: AbortSignal;
  /** Waits for the model to load and answer, as a command may and a reply may not. */
  patient?: boolean;
}

export const TEXT_ONLY = {
  off: "Embeddings are off.",
  starting: "The embedding model is not ready yet.",
  foreign: "The embedding model knows only English. The owner can choose a multilingual one.",
  slow: "The embedding model is too slow.",
  budget: "A budget leaves no room for embeddings.",
  failed: "The embedding model is not working.",
};

const WAIT_MS = 1500;
/** Without it, a provider that hangs would add the full wait to every reply. */
const REST_MS = 15_000;

/** Embeds some texts ahead of any backlog, or says why it cannot do so quickly. */
export async function embedNow(
  services: Services,
  texts: string[],
  { signal = new AbortController().signal, patient }: Waiting,
  spaceId?: string,
): Promise<{ vectors: number[][]; index: SearchIndex } | { textOnly: string }> {
  const { db, config, embeddings, events } = services;
  if (config.embeddings === "off") return { textOnly: TEXT_ONLY.off };
  const index = await loadSearchIndex(services);
  const embedder = await loadEmbedder(services, index);
  if (!embedder) return { textOnly: TEXT_ONLY.off };
  if (index.choice === "local" && !seemsEnglish(texts[0] ?? "")) return { textOnly: TEXT_ONLY.foreign };
  if (index.problem && !patient) return { textOnly: TEXT_ONLY.failed };
  if (index.model !== embedder.key) return { textOnly: TEXT_ONLY.starting };
  if (!patient && Date.now() < embeddings.restUntil) return { textOnly: TEXT_ONLY.slow };
  if (!patient && !embedder.isReady()) return { textOnly: TEXT_ONLY.starting };

  try {
    const limited = patient ? signal : AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]);
    const vectors = await embedder.embed(texts, limited, { urgent: true, spaceId });
    if (vectors[0]?.length === index.dimensions) {
      if (index.slowAt) await db.update(searchIndex).set({ slowAt: null });
      return { vectors, index };
    }
  } catch (error) {
    signal.throwIfAborted();
    if (error instanceof BudgetError) return { textOnly: TEXT_ONLY.budget };
    if (!(error instanceof TroupeError)) {
      embeddings.restUntil = Date.now() + REST_MS;
      await db.update(searchIndex).set({ slowAt: new Date() });
      return { textOnly: TEXT_ONLY.slow };
    }
  }
  // The background loop tries the model for itself, and records what is wrong with it.
  await events.publish(db, "embeddings");
  return { textOnly: TEXT_ONLY.failed };
}
