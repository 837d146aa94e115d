import { type AnyColumn, and, eq, isNull, or } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { personas } from "../../db/schema/index.ts";
import type { Id } from "../../db/statement.ts";
import { found } from "../errors.ts";

export type Persona = typeof personas.$inferSelect;

/** A space's own personas and the shared ones. With no space, the shared ones alone. */
export const usableIn = (spaceId: Id | AnyColumn | null | undefined) =>
  and(
    isNull(personas.deletedAt),
    or(eq(personas.shared, true), spaceId ? eq(personas.spaceId, spaceId) : undefined),
  );

export const selectUsablePersona = (db: Queryable, spaceId: string | null | undefined, id: string) =>
  db
    .select()
    .from(personas)
    .where(and(eq(personas.id, id), usableIn(spaceId)));

export async function findUsablePersona(db: Queryable, spaceId: string | null | undefined, id: string) {
  return found(await selectUsablePersona(db, spaceId, id), spaceId ? "persona" : "shared persona");
}
