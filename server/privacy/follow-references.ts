import { getTableColumns, inArray, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import type { DERIVED } from "./derived-tables.ts";

/** Does what the database would do if these rows, which stay as empty shells, were really deleted. */
export async function followReferences(tx: Tx, references: typeof DERIVED.ofPeople, ids: string[]) {
  if (ids.length === 0) return;
  for (const { table, column, onDelete } of references) {
    const key = Object.entries(getTableColumns(table)).find(([, one]) => one === column)?.[0] ?? column.name;
    if (onDelete === "set null")
      await tx
        .update(table)
        .set({ [key]: sql`null` })
        .where(inArray(column, ids));
    else await tx.delete(table).where(inArray(column, ids));
  }
}
