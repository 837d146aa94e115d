import { crc32 } from "node:zlib";
import type { HttpReply } from "./reply.ts";
import type { WireFormat } from "./wire-format.ts";

export interface FakeEmbeddings {
  /** Every text that it was sent. */
  texts: string[];
  /** Runs before each answer. It may wait, or give a failure to answer with. */
  before?: (texts: string[]) => Promise<HttpReply | undefined> | HttpReply | undefined;
}

/** By model. Each has a length of its own. */
const DIMENSIONS: Record<string, number> = { "fake-embedding": 256, "fake-embedding-large": 3072 };

/** The words of a group mean the same to it. */
const SYNONYMS = [
  ["cat", "feline", "kitten"],
  ["instrument", "cello"],
  ["raid", "dungeon"],
  ["allergic", "peanuts"],
  ["holiday", "beaches"],
  ["job", "nurse"],
  ["car", "gearbox"],
  ["novel", "book"],
  ["garden", "tomatoes"],
];

/** A bag of words, leaning one way as real models' embeddings do, so that unrelated texts have a high cosine. */
function embed(text: string, dimensions: number) {
  const vector = Array.from({ length: dimensions }, () => 0);
  for (const word of text.toLowerCase().match(/\p{L}+/gu) ?? []) {
    const group = SYNONYMS.findIndex((words) => words.includes(word));
    const at = group >= 0 ? 1 + group : 16 + (crc32(word) % 240);
    vector[at] = (vector[at] ?? 0) + (group >= 0 ? 3 : 1);
  }
  const length = Math.hypot(...vector) || 1;
  return vector.with(0, length).map((value) => value / (length * Math.SQRT2));
}

export const isEmbeddingPath = (path: string) =>
  /^\/embeddings$|:(embedContent|batchEmbedContents)$/.test(path);

export async function answerEmbeddings(
  fake: FakeEmbeddings,
  format: WireFormat,
  path: string,
  raw: string,
): Promise<HttpReply> {
  const body = JSON.parse(raw);
  const model: string = /models\/(.*):/.exec(path)?.[1] ?? body.model;
  const dimensions = DIMENSIONS[model];
  if (!dimensions) return format.unknownModel(model);
  const parts: { content: { parts: { text: string }[] } }[] = body.requests ?? [body];
  const texts: string[] = body.input
    ? [body.input].flat()
    : parts.map(({ content }) => content.parts[0]?.text ?? "");
  if (texts.includes("")) return { status: 400, message: "Input cannot be an empty string." };
  fake.texts.push(...texts);
  const failure = await fake.before?.(texts);
  if (failure) return failure;

  const vectors = texts.map((text) => embed(text, dimensions));
  if (body.requests) return { status: 200, body: { embeddings: vectors.map((values) => ({ values })) } };
  if (!body.input) return { status: 200, body: { embedding: { values: vectors[0] } } };
  const data = vectors.map((embedding, index) => ({ object: "embedding", index, embedding }));
  return { status: 200, body: { object: "list", model, data, usage: { prompt_tokens: 1, total_tokens: 1 } } };
}
