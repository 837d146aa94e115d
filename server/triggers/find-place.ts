import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { channels, conversations, memberships, spaces } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { IncomingMessage } from "../runs/inbox.ts";
import { onPlatform } from "../spaces/find-space.ts";
import { saveChannels } from "../spaces/sync-spaces.ts";

interface Place {
  spaceId: string;
  /** Null for a direct message. */
  channelId: string | null;
}

/** Our ids for a place in one of a platform's spaces. A thread is saved when it is first met. */
export async function findPlace(
  tx: Tx,
  platform: string,
  platformSpaceId: string,
  { channelId, thread }: Pick<IncomingMessage, "channelId" | "thread">,
): Promise<Place | undefined> {
  if (thread) {
    const [space] = await tx
      .select({ id: spaces.id })
      .from(spaces)
      .where(onPlatform(platform, platformSpaceId));
    if (space) await saveChannels(tx, space.id, [thread]);
  }
  const [place] = await tx
    .select({ spaceId: channels.spaceId, channelId: channels.id })
    .from(channels)
    .innerJoin(spaces, eq(spaces.id, channels.spaceId))
    .where(and(onPlatform(platform, platformSpaceId), eq(channels.platformId, channelId)));
  return place;
}

/** Finds or creates a place's conversation, and locks it. A direct message moves to the space where its person now is. */
export async function openConversation(
  tx: Tx,
  place: Place,
  { platform, platformId, personId }: { platform: string; platformId: string; personId: string },
) {
  const { spaceId, channelId } = place;
  const rows = await tx
    .insert(conversations)
    .values({ spaceId, channelId, platform, platformId, personId: channelId ? null : personId })
    .onConflictDoUpdate({ target: [conversations.platform, conversations.platformId], set: { spaceId } })
    .returning();
  return found(rows, "conversation");
}

export async function markSeen(tx: Tx, spaceId: string, personId: string, roleIds?: string[]) {
  const roles = roleIds && { roleIds, rolesSeenAt: sql`now()` };
  await tx
    .insert(memberships)
    .values({ spaceId, personId, seenOnly: true, ...roles })
    .onConflictDoUpdate({
      target: [memberships.spaceId, memberships.personId],
      set: { lastSeenAt: sql`now()`, ...roles },
    });
}

/** For roles that were looked up while their holder was somewhere else. */
export async function noteRoles(tx: Tx, spaceId: string, personId: string, roleIds: string[]) {
  await tx
    .update(memberships)
    .set({ roleIds, rolesSeenAt: sql`now()` })
    .where(and(eq(memberships.spaceId, spaceId), eq(memberships.personId, personId)));
}
