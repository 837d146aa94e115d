import type { Db } from "../../db/database.ts";
import type { StoredPart } from "../../db/schema/index.ts";
import { findByPlatformIds } from "../conversations/message-tree.ts";
import { type PlatformClient, PlatformError, type PostedPart } from "./platform.ts";

interface Doubt {
  conversationId: string;
  channelId: string;
  /** The platform's id of a message that it would have come after. */
  afterId: string | undefined;
  part: StoredPart;
}

/**
 * An earlier attempt may have posted a part without hearing back. A platform remembers an idempotency key for
 * minutes only, and a speaker's messages have none, so the channel itself is asked.
 */
export async function findPosted(db: Db, client: PlatformClient, doubt: Doubt, signal: AbortSignal) {
  const { conversationId, channelId, afterId, part } = doubt;
  const recent = await readRecent(client, channelId, signal);
  const since = recent.slice(recent.findIndex(({ id }) => id === afterId) + 1);
  const matches = since.filter(
    ({ author, text }) => author.kind === "self" && text.trim() === part.text.trim(),
  );
  const logged = await findByPlatformIds(
    db,
    conversationId,
    matches.map(({ id }) => id),
  );
  return matches.find(({ id }) => !logged.has(id))?.id;
}

/** A part that cannot be edited was deleted, unless it was a speaker's and only the means to edit it is lost. */
export async function wasDeleted(
  client: PlatformClient,
  { id, channelId, bySpeaker }: PostedPart,
  signal: AbortSignal,
) {
  if (!bySpeaker) return true;
  const recent = await readRecent(client, channelId, signal);
  return recent.length > 0 && !recent.some((message) => message.id === id);
}

function readRecent(client: PlatformClient, channelId: string, signal: AbortSignal) {
  return client.history({ spaceId: null, channelId, limit: 100 }, signal).catch((error) => {
    // Where the bot may write but not read, there is nothing to go on.
    if (error instanceof PlatformError && !error.retryable) return [];
    throw error;
  });
}
