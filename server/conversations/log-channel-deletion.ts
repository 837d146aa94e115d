import { and, arrayOverlaps, eq, inArray, or, sql } from "drizzle-orm";
import { channels, conversations, files, messages, outbox, spaces } from "../../db/schema/index.ts";
import { stopRuns } from "../runs/stop-runs.ts";
import { withdrawReplies } from "../runs/withdraw-replies.ts";
import type { Services } from "../services.ts";

/**
 * A platform reports no single deletions when a whole channel or thread goes. Its conversations are closed to
 * everyone at once, and purged with the deleted web chats.
 */
export async function logChannelDeletion(services: Services, platform: string, platformId: string) {
  const { db } = services;
  const place = db
    .select({ id: channels.id })
    .from(channels)
    .innerJoin(spaces, eq(spaces.id, channels.spaceId))
    .where(and(eq(spaces.platform, platform), eq(channels.platformId, platformId)));
  // A category's channels outlive it, but a channel's threads do not.
  const threads = db
    .select({ id: channels.id })
    .from(channels)
    .where(and(inArray(channels.parentId, place), eq(channels.kind, "thread")));
  const gone = await db
    .update(conversations)
    .set({ deletedAt: sql`now()` })
    .where(or(inArray(conversations.channelId, place), inArray(conversations.channelId, threads)))
    .returning({ id: conversations.id });

  for (const { id } of gone) {
    await withdrawReplies(db, eq(outbox.conversationId, id), "Its channel was deleted.");
    await stopRuns(services, { conversationId: id });
    const said = sql`array(select id from ${messages} where ${messages.conversationId} = ${id})`;
    await db
      .delete(files)
      .where(and(eq(files.purpose, "attachment"), arrayOverlaps(files.sourceMessageIds, said)));
  }
}
