import { and, desc, eq, inArray, sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import {
  approvals,
  conversations,
  messages,
  outbox,
  platformMessages,
  type StoredPart,
} from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { findByPlatformIds } from "../conversations/message-tree.ts";
import type { IncomingMessage } from "./inbox.ts";
import { type Button, type PlatformClient, PlatformError, type PostedPart } from "./platform.ts";

const LATE_MS = 2500;
const MOST_PAGES = 100;
/** The platform's clock is not the database's. */
const CLOCK_SLACK_MS = 60_000;

interface Doubt {
  conversationId: string;
  channelId: string;
  /** The platform's id of a message that it would have come after. */
  afterId: string | undefined;
  /** What `newestKnown` said when the send began. */
  newestId?: string;
  /** It was not sent before this. Left out, only the channel's newest messages are searched. */
  notBefore?: Date;
  part: StoredPart;
  /** What else it may say, where the channel can be read. */
  otherTexts?: string[];
  buttons?: Button[];
}

/**
 * An earlier attempt may have posted a part without hearing back. A platform remembers an idempotency key for
 * minutes only, and a speaker's messages have none, so the channel itself is asked.
 */
export async function findPosted(db: Db, client: PlatformClient, doubt: Doubt, signal: AbortSignal) {
  const { conversationId, channelId, afterId, newestId, part, buttons } = doubt;
  if (client.lostSends) {
    const afterIds = [afterId, newestId].flatMap((id) => id ?? []);
    const isAccountedFor = (id: string) => isKnown(db, conversationId, id);
    return client.lostSends.find({ channelId, text: part.text, buttons, afterIds, isAccountedFor }, signal);
  }
  const texts = [part.text, ...(doubt.otherTexts ?? [])].map((text) => text.trim());
  async function look() {
    for (const { id, author, text } of await readSince(client, doubt, signal)) {
      const matches = author.kind === "self" && texts.includes(text.trim());
      if (matches && !(await isKnown(db, conversationId, id))) return id;
    }
    return undefined;
  }
  const id = await look();
  if (id || !part.bySpeaker) return id;
  // A request may still be at work after its connection has failed, and nothing would stop a speaker's repeat.
  await pause(LATE_MS, signal);
  signal.throwIfAborted();
  return look();
}

/** Oldest first. By the time that somebody presses Retry, a busy channel has moved on by several pages. */
async function readSince(
  client: PlatformClient,
  { channelId, afterId, notBefore }: Doubt,
  signal: AbortSignal,
) {
  const earliest = (notBefore?.getTime() ?? Infinity) - CLOCK_SLACK_MS;
  const since: IncomingMessage[] = [];
  for (let pages = 0; pages < MOST_PAGES; pages++) {
    const page = await readRecent(client, channelId, signal, since[0]?.id);
    const reached = page.findIndex(({ id }) => id === afterId);
    since.unshift(...page.slice(reached + 1));
    if (reached >= 0 || !page[0] || page[0].sentAt.getTime() < earliest) break;
  }
  return since;
}

/** Where a search for the send that is about to begin would start, on a platform that needs to be told. */
export async function newestKnown(
  db: Db,
  { lostSends }: PlatformClient,
  at: Pick<Doubt, "conversationId" | "channelId">,
) {
  const seen = await lostSends?.newestId(at.channelId);
  if (seen || !lostSends) return seen;
  const [logged] = await db
    .select({ id: platformMessages.platformId })
    .from(messages)
    .innerJoin(platformMessages, eq(platformMessages.messageId, messages.id))
    .where(eq(messages.conversationId, at.conversationId))
    .orderBy(desc(messages.position), desc(platformMessages.part))
    .limit(1);
  return logged?.id;
}

/** In the log or the outbox, or the card of an approval. Those of the whole space count, as channels may share ids. */
async function isKnown(db: Db, conversationId: string, id: string) {
  if ((await findByPlatformIds(db, conversationId, [id])).has(id)) return true;
  const space = db
    .select({ id: conversations.spaceId })
    .from(conversations)
    .where(eq(conversations.id, conversationId));
  const nearby = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(inArray(conversations.spaceId, space));
  const cards = await db.$count(
    approvals,
    and(eq(approvals.cardId, id), inArray(approvals.conversationId, nearby)),
  );
  const parts = await db.$count(
    outbox,
    and(eq(outbox.conversationId, conversationId), sql`${outbox.postedIds} ? ${id}`),
  );
  return cards + parts > 0;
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

async function readRecent(client: PlatformClient, channelId: string, signal: AbortSignal, beforeId?: string) {
  if (!client.history) return [];
  return client.history({ spaceId: null, channelId, beforeId, limit: 100 }, signal).catch((error) => {
    // Where the bot may write but not read, there is nothing to go on.
    if (error instanceof PlatformError && !error.retryable) return [];
    throw error;
  });
}
