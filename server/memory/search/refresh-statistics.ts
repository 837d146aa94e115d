import { sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";

/** After an import, a planner that still takes the tables for small reads all of them for each search. */
export async function refreshStatistics(db: Db) {
  const grown = await db.execute<{ name: string }>(sql`
    select relname as name from pg_class
    where oid in ('memories'::regclass, 'memory_terms'::regclass, 'memory_embeddings'::regclass, 'embedding_queue'::regclass)
      and pg_relation_size(oid) / 8192 > 2 * relpages + 20`);
  for (const { name } of grown) await db.execute(sql`analyze ${sql.identifier(name)}`);
}
