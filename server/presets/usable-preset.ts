import { and, eq, isNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { presets } from "../../db/schema/index.ts";
import type { Id } from "../../db/statement.ts";
import { found } from "../errors.ts";

/** A preset serves its own space alone. */
export const presetUsableIn = (spaceId: Id | null | undefined) =>
  and(isNull(presets.deletedAt), spaceId ? eq(presets.spaceId, spaceId) : sql`false`);

export async function findUsablePreset(db: Queryable, spaceId: string | null | undefined, id: string) {
  const rows = await db
    .select({ id: presets.id, name: presets.name })
    .from(presets)
    .where(and(eq(presets.id, id), presetUsableIn(spaceId)));
  return found(rows, "preset");
}
