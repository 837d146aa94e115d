import { and, arrayContains, eq, type SQL, sql } from "drizzle-orm";
import type { PgColumn, PgTable } from "drizzle-orm/pg-core";
import type { Tx } from "../../db/database.ts";
import { promptPieces } from "../../db/schema/index.ts";
import { PERSON_REFERENCES } from "./person-references.ts";

/** Which of a table's rows. Undefined is none of them. */
type Scope = (table: PgTable) => SQL | undefined;

/** Makes what names one person name another. Rows that would then be duplicates must have been folded first. */
export async function repoint(tx: Tx, from: string, to: string, scope: Scope = () => sql`true`) {
  async function update(column: PgColumn, value: SQL, holdsIt: SQL) {
    const rows = scope(column.table);
    if (rows)
      await tx
        .update(column.table)
        .set({ [column.name]: value })
        .where(and(holdsIt, rows));
  }
  const { keys, loose, lists, json } = PERSON_REFERENCES;
  for (const column of [...keys, ...loose]) await update(column, sql`${to}::uuid`, eq(column, from));

  // For this transaction, a tape lets the people among its sources be renamed, and nothing else.
  await tx.execute(sql`select set_config('troupe.renaming_sources', 'on', true)`);
  for (const column of lists) {
    const others = sql`array_remove(array_remove(${column}, ${from}::uuid), ${to}::uuid)`;
    await update(column, sql`${others} || ${to}::uuid`, arrayContains(column, [from]));
  }
  for (const column of json) {
    const replaced = sql`replace(${column}::text, ${from}, ${to})::${sql.raw(column.getSQLType())}`;
    const holdsIt = sql`strpos(${column}::text, ${from}) > 0`;
    // Stored prompts are too many to read through, and their sources, renamed just now, tell which ones matter.
    const namesThem = arrayContains(promptPieces.sourcePersonIds, [to]);
    await update(
      column,
      replaced,
      column.table === promptPieces ? sql`${namesThem} and ${holdsIt}` : holdsIt,
    );
  }
}
