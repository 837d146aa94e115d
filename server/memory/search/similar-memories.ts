import { cosineSimilarity } from "ai";
import type { Services } from "../../services.ts";
import { embedNow } from "../embeddings/embed-now.ts";

/**
 * How alike a text is to each of a few others, by embeddings: about 0 for unrelated texts and 1 for the same.
 * Null when embeddings are off, slow or unreachable. It may use the network, so not inside a transaction.
 */
export async function similarityTo(
  services: Services,
  { text, spaceId }: { text: string; spaceId: string },
  others: { text: string }[],
  signal?: AbortSignal,
): Promise<number[] | null> {
  if (others.length === 0) return [];
  const embedded = await embedNow(
    services,
    [text, ...others.map((other) => other.text)],
    { signal },
    spaceId,
  );
  if ("textOnly" in embedded) return null;
  const [own = [], ...rest] = embedded.vectors;
  const floor = embedded.index.unrelatedCosine ?? 0;
  return rest.map((vector) => Math.max(0, (cosineSimilarity(own, vector) - floor) / (1 - floor)));
}
