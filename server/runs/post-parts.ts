import { and, eq, inArray } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { identities, outbox } from "../../db/schema/index.ts";
import { linkMentions } from "../context/index.ts";
import type { Conversation } from "../conversations/conversation.ts";
import { findByPlatformIds, platformIdsOf } from "../conversations/message-tree.ts";
import type { Services } from "../services.ts";
import type { OutboxEntry } from "./outbox.ts";
import { type OutgoingPart, type Platform, type PlatformClient, PlatformError } from "./platform.ts";
import { splitMessage } from "./split-message.ts";

/** Posts those parts of an entry that are not posted yet, and returns the platform's ids for all of them. */
export async function postParts(
  services: Services,
  conversation: Conversation,
  entry: OutboxEntry,
  signal: AbortSignal,
) {
  const { db, platforms } = services;
  const channelId = conversation.platformId;
  if (!channelId) return [];
  const save = (changes: Partial<OutboxEntry>) =>
    db.update(outbox).set(changes).where(eq(outbox.id, entry.id));
  // Counted first, so that the next attempt knows of this one even if the process dies in it.
  await save({ attempts: entry.attempts + 1 });

  const client = await platforms.client(conversation.platform);
  const parts = await composeParts(db, platforms.get(conversation.platform).platform, channelId, entry);
  const postedIds = [...entry.postedIds];
  let inDoubt = entry.attempts > 0;
  for (const part of parts.slice(postedIds.length)) {
    const posted = inDoubt ? await findPosted(db, client, entry, part, signal) : undefined;
    postedIds.push(posted ?? (await client.send(part, signal)));
    await save({ postedIds });
    inDoubt = false;
  }
  return postedIds;
}

async function composeParts(
  db: Db,
  platform: Platform,
  channelId: string,
  entry: OutboxEntry,
): Promise<OutgoingPart[]> {
  const names = new Map(entry.mentionable.map(({ personId, name }) => [personId, name]));
  const known = entry.content.includes("@")
    ? await db
        .select()
        .from(identities)
        .where(and(eq(identities.platform, platform.id), inArray(identities.personId, [...names.keys()])))
    : [];
  const { text, mentionedIds } = linkMentions(
    entry.content,
    known.map(({ personId, platformId }) => ({
      id: platformId,
      name: names.get(personId) ?? "",
      token: platform.mention(platformId),
    })),
  );
  const [replyToId] = (await platformIdsOf(db, entry.replyToId ? [entry.replyToId] : [])).values();
  return splitMessage(text, platform.limits.maxChars).map((piece, index) => ({
    channelId,
    text: piece,
    replyToId: index === 0 ? replyToId : undefined,
    mentionUserIds: mentionedIds.filter((id) => piece.includes(platform.mention(id))),
    idempotencyKey: `${entry.id}:${index}`,
  }));
}

/**
 * An earlier attempt may have posted a part without hearing back. A platform remembers an idempotency key for
 * minutes only, so the channel itself is asked.
 */
async function findPosted(
  db: Db,
  client: PlatformClient,
  entry: OutboxEntry,
  part: OutgoingPart,
  signal: AbortSignal,
) {
  const recent = await client
    .history({ spaceId: null, channelId: part.channelId, limit: 100 }, signal)
    .catch((error) => {
      // Where the bot may write but not read, the key is all there is to go on.
      if (error instanceof PlatformError && !error.retryable) return [];
      throw error;
    });
  const previousId = entry.postedIds.at(-1) ?? part.replyToId;
  const since = recent.slice(recent.findIndex(({ id }) => id === previousId) + 1);
  const matches = since.filter(
    ({ author, text }) => author.kind === "self" && text.trim() === part.text.trim(),
  );
  const logged = await findByPlatformIds(
    db,
    entry.conversationId,
    matches.map(({ id }) => id),
  );
  return matches.find(({ id }) => !logged.has(id))?.id;
}
