import { cosineSimilarity } from "ai";
import { TroupeError } from "../../errors.ts";
import type { Embedder, SearchIndex } from "./load-embedder.ts";

/** Questions and their answers, each pair on a subject of its own. */
const PAIRS = [
  ["Which instrument do I play?", "I have been learning the cello for three years"],
  ["When is the raid?", "we attack the dungeon on Friday at eight"],
  ["What am I allergic to?", "peanuts give me a terrible rash"],
  ["Where did I go on holiday?", "we spent two weeks on the beaches of Portugal"],
  ["What is my job?", "I work as a nurse on the night shift"],
  ["What was wrong with my car?", "the mechanic had to replace the gearbox"],
  ["Which novel was I reading?", "halfway through Moby Dick and loving the book"],
  ["What grows in my garden?", "the tomatoes and beans that I planted are ripe"],
];

const mean = (values: number[]) => values.reduce((sum, value) => sum + value, 0) / values.length;

/** One model's unrelated texts have a cosine of 0 and another's 0.7, so each is measured before it is used. */
export async function measureModel(embedder: Embedder, signal: AbortSignal, trial = false) {
  const vectors = await embedder.embed(PAIRS.flat(), signal, { trial });
  const every = (rest: number) => vectors.filter((_, at) => at % 2 === rest);
  const cosines = every(0).map((question) => every(1).map((answer) => cosineSimilarity(question, answer)));
  const relatedCosine = mean(cosines.flatMap((row, asked) => row.filter((_, at) => at === asked)));
  const unrelatedCosine = mean(cosines.flatMap((row, asked) => row.filter((_, at) => at !== asked)));
  if (!(relatedCosine > unrelatedCosine + 0.01)) {
    throw new TroupeError(
      "invalid",
      "That model's embeddings do not tell related texts from unrelated ones. Choose a model that is made for search.",
    );
  }
  return { dimensions: vectors[0]?.length ?? 0, relatedCosine, unrelatedCosine };
}

/** A cosine on one scale for all models: 0 for unrelated texts, and 1 for a usual question and its answer. */
export const closeness = (cosine: number, index: Pick<SearchIndex, "relatedCosine" | "unrelatedCosine">) =>
  (cosine - (index.unrelatedCosine ?? 0)) / ((index.relatedCosine ?? 1) - (index.unrelatedCosine ?? 0));
