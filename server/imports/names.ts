import { and, eq, isNull, type SQLWrapper, sql } from "drizzle-orm";
import type { lorebooks, presets } from "../../db/schema/index.ts";
import { MAX_NAME_LENGTH } from "../formats/parse-file.ts";
import type { ImportJob } from "./import-job.ts";

export const sameName = (column: SQLWrapper, name: string) => sql`lower(${column}) = lower(${name})`;

export const isCalled = (name: string, asked: string | null) => name.toLowerCase() === asked?.toLowerCase();

/** An import never replaces anything, so a name that is taken gets a number. */
export async function freeName(job: ImportJob, table: typeof presets | typeof lorebooks, name: string) {
  const rows = await job.tx
    .select({ name: table.name })
    .from(table)
    .where(and(eq(table.spaceId, job.space.id), isNull(table.deletedAt)));
  const taken = new Set(rows.map((row) => row.name.toLowerCase()));
  const stem = name.slice(0, MAX_NAME_LENGTH - 10).toWellFormed();
  let free = name;
  for (let copy = 2; taken.has(free.toLowerCase()); copy++) free = `${stem} (${copy})`;
  if (free !== name) job.changed(`The name “${name}” is taken, so this one is called “${free}”.`);
  return free;
}
