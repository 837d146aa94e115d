import { sql } from "drizzle-orm";
import { toSql } from "pgvector";
import { adoptModel, createVectorIndex } from "../../server/memory/embeddings/adopt-model.ts";
import { loadEmbedder, loadSearchIndex } from "../../server/memory/embeddings/load-embedder.ts";
import type { Services } from "../../server/services.ts";
import { sampleTurns } from "./seed-memories.ts";

let samples: number[][] | undefined;

/**
 * Gives each memory of `seedMemories` the sum of its two turns' real embeddings, and builds the index in one go.
 * Embedding 100,000 texts one by one would take most of an hour.
 */
export async function seedEmbeddings(services: Services) {
  const { db } = services;
  const { signal } = new AbortController();
  const chosen = await loadSearchIndex(services);
  const embedder = await loadEmbedder(services, chosen);
  if (!embedder) throw new Error("Embeddings are off.");
  await adoptModel(services, chosen, embedder, signal);
  samples ??= await embedder.embed(
    sampleTurns().map(({ text }) => text),
    signal,
  );
  const index = await loadSearchIndex(services);

  await db.transaction(async (tx) => {
    await tx.execute(sql`
      create temporary table samples on commit drop as select (nth - 1)::text as turn, vector::vector
      from json_array_elements_text(${JSON.stringify(samples?.map((vector) => toSql(vector)))}::text::json)
        with ordinality as listed (vector, nth)`);
    await tx.execute(sql`drop index memory_embeddings_nearest`);
    await tx.execute(sql`truncate embedding_queue`);
    await tx.execute(sql`
      insert into memory_embeddings (memory_id, model, embedding)
      select id, ${index.model}, one.vector + other.vector from memories
      join samples one on one.turn = split_part(imported_id, ':', 2)
      join samples other on other.turn = split_part(imported_id, ':', 3)`);
    await tx.execute(sql`set local maintenance_work_mem = '400MB'`);
    await tx.execute(createVectorIndex(index));
  });
  await db.execute(sql`vacuum analyze`);
}
