import { and, eq, inArray, isNull, ne, or, sql } from "drizzle-orm";
import type { PgColumn } from "drizzle-orm/pg-core";
import {
  channels,
  conditioning,
  conversations,
  globalVariables,
  memories,
  outbox,
  schedules,
  spaces,
} from "../../db/schema/index.ts";
import { emptyConversations } from "../privacy/erase-conversations.ts";
import { eraseMemories } from "../privacy/erase-memories.ts";
import { stopRuns } from "../runs/stop-runs.ts";
import { withdrawReplies } from "../runs/withdraw-replies.ts";
import type { Services } from "../services.ts";

/**
 * A platform reports no single deletions when a whole channel or thread goes. Its conversations are closed to
 * everyone and emptied at once, and purged with the deleted web chats.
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
  const within = (column: PgColumn) => or(inArray(column, place), inArray(column, threads));
  await db
    .update(channels)
    .set({ removedAt: sql`now()` })
    .where(and(within(channels.id), isNull(channels.removedAt)));
  const gone = await db
    .update(conversations)
    .set({ deletedAt: sql`now()` })
    .where(within(conversations.channelId))
    .returning({ id: conversations.id });

  for (const { id } of gone) {
    await withdrawReplies(db, eq(outbox.conversationId, id), "Its channel was deleted.");
    await stopRuns(services, { conversationId: id });
  }
  await db.delete(schedules).where(
    inArray(
      schedules.conversationId,
      gone.map(({ id }) => id),
    ),
  );
  await emptyConversations(services, within(conversations.channelId));
  for (const table of [conditioning, globalVariables]) await db.delete(table).where(within(table.channelId));
  // An admin's document was not said there, and can still be given another place.
  const written = await db
    .select({ id: memories.id })
    .from(memories)
    .where(and(within(memories.channelId), ne(memories.kind, "document")));
  const ids = written.map(({ id }) => id);
  await db.transaction((tx) => eraseMemories(tx, ids));
}
