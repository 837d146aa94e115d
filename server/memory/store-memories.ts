import { eq, getTableColumns, sql } from "drizzle-orm";
import type { PgInsertValue } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { memories } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import type { Services } from "../services.ts";
import type { Memory, NewMemory } from "./memory.ts";
import { indexTerms } from "./search/index-terms.ts";

const { terms: _, termCount: __, ...columns } = getTableColumns(memories);

/** What to select to get a `Memory`. */
export const MEMORY_COLUMNS = columns;

const insert = (db: Queryable, rows: PgInsertValue<typeof memories>[]) =>
  db.insert(memories).values(rows).onConflictDoNothing().returning(MEMORY_COLUMNS);

const insertOne = statement((db, row: Slots<NewMemory & ReturnType<typeof indexTerms>>) => insert(db, [row]));

/** The only way to add memories. Their words can be found on commit. One that is already there is skipped. */
export async function addMemories(
  { events }: Services,
  db: Queryable,
  added: NewMemory[],
): Promise<Memory[]> {
  if (added.length === 0) return [];
  const rows = added.map((memory) => ({ ...memory, ...indexTerms(memory) }));
  const [only, second] = rows;
  const stored = await (only && !second ? insertOne(db, only) : insert(db, rows));
  await events.publish(db, "memories");
  return stored;
}

/** The only way to change a memory's words. Its embedding is dropped, to be made again. */
export async function rewordMemory({ events }: Services, db: Queryable, memory: Memory, text: string) {
  await db
    .update(memories)
    .set({
      text,
      ...indexTerms({ ...memory, text }),
      version: sql`${memories.version} + 1`,
      changedAt: sql`now()`,
    })
    .where(eq(memories.id, memory.id));
  await events.publish(db, "memories");
}
