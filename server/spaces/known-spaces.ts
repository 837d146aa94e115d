import { and, asc, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { channels, spaces } from "../../db/schema/index.ts";
import type { KnownSpace } from "../runs/inbox.ts";

/** A platform's spaces as it last told of them, by its own ids. */
export async function knownSpaces(db: Queryable, platform: string): Promise<KnownSpace[]> {
  const rows = await db
    .select({ space: spaces, channel: { id: channels.platformId, name: channels.name } })
    .from(spaces)
    .leftJoin(channels, and(eq(channels.spaceId, spaces.id), isNull(channels.removedAt)))
    .where(eq(spaces.platform, platform))
    .orderBy(asc(channels.position));
  const known = new Map<string, KnownSpace>();
  for (const { space, channel } of rows) {
    const id = space.platformId ?? "";
    const one = known.get(id) ?? { id, name: space.name, left: space.leftAt !== null, channels: [] };
    if (channel) one.channels.push(channel);
    known.set(id, one);
  }
  return [...known.values()];
}
