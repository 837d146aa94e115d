import type { Services } from "../../services.ts";

/**
 * How alike a text is to each of these, by embeddings: about 0 for unrelated texts and 1 for the same.
 * Null when embeddings are off, slow or unreachable. It may use the network, so not inside a transaction.
 */
export async function similarityTo(
  _services: Services,
  _text: string,
  _others: { text: string }[],
  _signal?: AbortSignal,
): Promise<number[] | null> {
  return null;
}
