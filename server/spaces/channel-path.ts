import { and, eq } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { channels } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import { found } from "../errors.ts";

export type Channel = typeof channels.$inferSelect;

const parent = alias(channels, "parent");
const grandparent = alias(channels, "grandparent");

const selectPath = statement((db, { spaceId, channelId }: Slots<{ spaceId: string; channelId: string }>) =>
  db
    .select()
    .from(channels)
    .leftJoin(parent, eq(parent.id, channels.parentId))
    .leftJoin(grandparent, eq(grandparent.id, parent.parentId))
    .where(and(eq(channels.id, channelId), eq(channels.spaceId, spaceId))),
);

/** A place and those it lies in, outermost first. The deepest is a thread in a channel in a category. */
export async function channelPath(db: Queryable, spaceId: string, channelId: string): Promise<Channel[]> {
  const row = found(await selectPath(db, { spaceId, channelId }), "channel");
  return [row.grandparent, row.parent, row.channels].filter((place) => place !== null);
}

/** A thread follows its channel, also when that is marked after the thread was last seen. */
export const isAgeRestricted = (path: Channel[]) =>
  path.some((place) => place.kind !== "category" && place.ageRestricted);

export function placeName({ kind, name }: Pick<Channel, "kind" | "name">) {
  return kind === "category" || kind === "thread" ? `the ${kind} ${name}` : `#${name}`;
}
