import { and, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { expressions } from "../../db/schema/index.ts";
import { type Id, type Slots, statement } from "../../db/statement.ts";
import { withUniqueNames } from "./expression-names.ts";

export type StoredExpression = typeof expressions.$inferSelect;

/** With the name by which personas know it. */
export type NamedExpression = StoredExpression & { callName: string };

export const presentIn = (spaceId: Id) =>
  and(eq(expressions.spaceId, spaceId), isNull(expressions.deletedAt));

export const selectExpression = (db: Queryable, id: string) =>
  db
    .select()
    .from(expressions)
    .where(and(eq(expressions.id, id), isNull(expressions.deletedAt)));

const selectPresent = statement((db, { spaceId }: Slots<{ spaceId: string }>) =>
  db.select().from(expressions).where(presentIn(spaceId)).orderBy(expressions.seq),
);

/** All that a space has, sendable or not, so that a name means the same to everyone. Custom ones count as stickers. */
export async function loadCollection(db: Queryable, spaceId: string) {
  const rows = await selectPresent(db, { spaceId });
  const { stickers = [], emojis = [] } = Object.groupBy(rows, (row) =>
    row.kind === "emoji" ? "emojis" : "stickers",
  );
  return { stickers: withUniqueNames(stickers, " "), emojis: withUniqueNames(emojis, "_") };
}
