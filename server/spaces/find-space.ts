import { and, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { spaces } from "../../db/schema/index.ts";
import { type Id, type Slots, statement } from "../../db/statement.ts";
import { found } from "../errors.ts";

export type Space = typeof spaces.$inferSelect;

const selectSpace = statement((db, { id }: Slots<{ id: string }>) =>
  db.select().from(spaces).where(eq(spaces.id, id)),
);

export async function findSpace(db: Queryable, id: string): Promise<Space> {
  return found(await selectSpace(db, { id }), "server");
}

export const onPlatform = (platform: Id, platformId: Id) =>
  and(eq(spaces.platform, platform), eq(spaces.platformId, platformId));

/** The owner has accepted it, and the bot has not left. Nobody else has rights in any other. */
export const isOpen = and(eq(spaces.status, "accepted"), isNull(spaces.leftAt));
