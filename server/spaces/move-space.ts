import { and, eq, isNotNull, or, type SQLWrapper, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { channels, conversations, spaces } from "../../db/schema/index.ts";
import { onPlatform } from "./find-space.ts";

/** Gives a space, its channels and their conversations the platform's new id. All that hangs on them stays. */
export async function moveSpace(tx: Tx, platform: string, fromId: string, toId: string) {
  const both = await tx
    .select()
    .from(spaces)
    .where(or(onPlatform(platform, fromId), onPlatform(platform, toId)))
    .orderBy(spaces.createdAt)
    .for("update");
  const [space, twin] = both;
  if (!space) return;

  // Events around the move may name either id, and so make a second space of the same place.
  if (twin?.status === "pending") await tx.delete(spaces).where(eq(spaces.id, twin.id));
  else if (twin) {
    // The owner has decided on both, so neither is given up. The old one is kept, with no date for erasing it.
    await tx.update(spaces).set({ leftAt: new Date() }).where(onPlatform(platform, fromId));
    return;
  }
  if (space.platformId === toId) return;

  const renamed = (column: SQLWrapper) => ({
    platformId: sql`case when starts_with(${column}, ${fromId})
      then ${toId} || substr(${column}, ${fromId.length + 1}::int) else ${column} end`,
  });
  await tx
    .update(spaces)
    .set({ platformId: toId, leftAt: null, eraseAt: null })
    .where(eq(spaces.id, space.id));
  await tx.update(channels).set(renamed(channels.platformId)).where(eq(channels.spaceId, space.id));
  await tx
    .update(conversations)
    .set(renamed(conversations.platformId))
    .where(and(eq(conversations.spaceId, space.id), isNotNull(conversations.channelId)));
}
