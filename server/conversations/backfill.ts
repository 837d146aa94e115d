import { and, eq, isNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { bots, conversations, outbox } from "../../db/schema/index.ts";
import { personOfIdentity } from "../accounts/person-of-identity.ts";
import type { RunSetting } from "../runs/load-run-setting.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { storable } from "../text.ts";
import { lockConversation } from "./conversation.ts";
import { fromIncoming } from "./from-incoming.ts";
import { findByPlatformIds, insertMessageBefore, platformIdsOf } from "./message-tree.ts";

/**
 * Fetches what was said before a trigger while Troupe was not listening, and returns how many messages that
 * added. It asks the platform once for each conversation and connection, so most replies cost no request.
 */
export async function backfill(services: Services, setting: RunSetting, signal: AbortSignal) {
  const { db, platforms } = services;
  const { conversation, trigger, persona, cascade } = setting;
  const { platform, platformId: channelId, syncedAt } = conversation;
  if (!channelId) return 0;
  const [bot] = await db.select().from(bots).where(eq(bots.platform, platform));
  if (syncedAt && bot?.sessionStartedAt && syncedAt >= bot.sessionStartedAt) return 0;

  const client = await platforms.client(platform);
  const spaceId = conversation.channelId ? (cascade.space?.platformId ?? null) : null;
  const triggerId = (await platformIdsOf(db, [trigger.id])).get(trigger.id);
  // A trigger from before this connection says nothing about what was missed after it.
  const markSynced = (to: Queryable) =>
    to
      .update(conversations)
      .set({ syncedAt: setting.run.createdAt })
      .where(eq(conversations.id, conversation.id));
  const query = { spaceId, channelId, beforeId: triggerId, limit: cascade.values.historySize };
  const fetched = await client.history(query, signal).catch(async (error) => {
    // A refusal would only be repeated, at the cost of a request for every reply.
    if (error instanceof PlatformError && !error.retryable) await markSynced(db);
    throw error;
  });

  // Each in a transaction of its own, so that two channels meeting the same newcomers cannot deadlock.
  const authors = new Map(
    fetched.filter(({ author }) => author.kind !== "self").map(({ author }) => [author.id, author]),
  );
  const personIds = new Map<string, string>();
  for (const { id, name } of authors.values()) {
    personIds.set(
      id,
      await db.transaction((tx) => personOfIdentity(tx, platform, { id, name: storable(name) })),
    );
  }

  return db.transaction(async (tx) => {
    const locked = await lockConversation(tx, conversation.id);
    const known = await findByPlatformIds(
      tx,
      locked.id,
      fetched.flatMap(({ id, replyTo }) => [id, replyTo?.id ?? id]),
    );
    const notices = await tx
      .select({ postedIds: outbox.postedIds })
      .from(outbox)
      .where(and(eq(outbox.conversationId, locked.id), isNull(outbox.personaId)));
    const noticeIds = new Set(notices.flatMap((notice) => notice.postedIds));

    let added = 0;
    for (const [index, incoming] of fetched.entries()) {
      if (known.has(incoming.id) || noticeIds.has(incoming.id)) continue;
      const next = fetched.slice(index + 1).find(({ id }) => known.has(id));
      const personId = personIds.get(incoming.author.id);
      const author = personId ? { personId } : { personaId: persona.id, authorName: persona.name };
      const nextId = (next && known.get(next.id)) ?? trigger.id;
      const stored = await insertMessageBefore(tx, locked, nextId, fromIncoming(incoming, author, known));
      known.set(incoming.id, stored.id);
      added++;
    }
    await markSynced(tx);
    return added;
  });
}
