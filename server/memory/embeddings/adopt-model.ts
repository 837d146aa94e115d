import { sql } from "drizzle-orm";
import { searchIndex } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import type { Embedder, SearchIndex } from "./load-embedder.ts";
import { measureModel } from "./measure-model.ts";

/** The index is on this expression and for these rows, so a query must spell both the same way. */
export function indexedVector({ model, dimensions }: Pick<SearchIndex, "model" | "dimensions">) {
  return {
    vector: sql.raw(`(embedding::vector(${dimensions}))`),
    ofModel: sql.raw(`model = '${model}'`),
  };
}

export function createVectorIndex(index: Pick<SearchIndex, "model" | "dimensions">) {
  const { vector, ofModel } = indexedVector(index);
  return sql`create index memory_embeddings_nearest on memory_embeddings
    using hnsw (${vector} vector_cosine_ops) with (m = 12, ef_construction = 48) where ${ofModel}`;
}

/** Makes the index this model's. Another model's embeddings go only once this one has shown that it works. */
export async function adoptModel(
  { db, embeddings }: Services,
  index: SearchIndex,
  embedder: Embedder,
  signal: AbortSignal,
) {
  if (embeddings.adopted === embedder.key && index.model === embedder.key && !index.problem) return;
  const adopted = { model: embedder.key, ...(await measureModel(embedder, signal)) };
  await db.transaction(async (tx) => {
    const differs = async () => {
      const [before] = await tx.select().from(searchIndex);
      return before?.model !== adopted.model || before.dimensions !== adopted.dimensions;
    };
    // The lock keeps out those who write vectors, and another process that is doing the same.
    if (await differs()) await tx.execute(sql`lock table memory_embeddings`);
    if (await differs()) {
      await tx.execute(sql`truncate memory_embeddings`);
      await tx.execute(sql`drop index if exists memory_embeddings_nearest`);
      await tx.execute(createVectorIndex(adopted));
    }
    await tx.update(searchIndex).set({ ...adopted, problem: null, slowAt: null });
  });
  // Apart from the above, which would deadlock with a deletion. Each start comes here, so a crash between loses nothing.
  await db.execute(sql`
    insert into embedding_queue (memory_id, priority)
    select id, seq from memories
    where not exists (select from memory_embeddings where memory_id = id)
      and not exists (select from embedding_queue where memory_id = id)
    for key share skip locked
    on conflict do nothing`);
  embeddings.adopted = embedder.key;
}
