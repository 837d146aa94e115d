import { and, asc, eq, gte, inArray, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { conversations, messages, platformMessages } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { Conversation, Message } from "./conversation.ts";
import { laneOf } from "./lanes.ts";
import { levelBelow } from "./level-at.ts";

/** How many messages may be logged between the start of a reply and its end. */
const REPLIES_AHEAD = 200;

export interface NewMessage
  extends Omit<typeof messages.$inferInsert, "conversationId" | "parentId" | "position"> {
  /** One for each part, in order. */
  platformIds: string[];
}

/** Adds a message at the end of the active branch. The conversation must have been read under its lock. */
export async function appendMessage(tx: Tx, conversation: Conversation, message: NewMessage) {
  const parentId = conversation.activeLeafId;
  const stored = await insertChild(tx, conversation, parentId, message);
  await tx
    .update(conversations)
    .set({ activeLeafId: stored.id, lastMessageAt: new Date() })
    .where(eq(conversations.id, conversation.id));
  return stored;
}

/** Fills a gap in a conversation without branches, under its lock. */
export async function insertMessageBefore(
  tx: Tx,
  conversation: Conversation,
  nextId: string,
  message: NewMessage,
) {
  const next = found(await tx.select().from(messages).where(eq(messages.id, nextId)), "message");
  await tx
    .update(messages)
    .set({ position: sql`${messages.position} + 1` })
    .where(and(eq(messages.conversationId, conversation.id), gte(messages.position, next.position)));
  const stored = await insertChild(tx, conversation, next.parentId, message);
  await tx.update(messages).set({ parentId: stored.id }).where(eq(messages.id, nextId));
  return stored;
}

async function insertChild(tx: Tx, conversation: Conversation, parentId: string | null, message: NewMessage) {
  const { platformIds, ...fields } = message;
  const position = sql`coalesce((select position + 1 from ${messages} where id = ${parentId}), 0)`;
  const [lane, level] = [laneOf(conversation), levelBelow(conversation, parentId)];
  const stored = found(
    await tx
      .insert(messages)
      .values({ level, ...fields, lane, conversationId: conversation.id, parentId, position })
      .returning(),
    "message",
  );
  if (platformIds.length > 0) {
    const parts = platformIds.map((platformId, part) => ({
      conversationId: conversation.id,
      messageId: stored.id,
      platformId,
      part,
    }));
    await tx.insert(platformMessages).values(parts).onConflictDoNothing();
  }
  return stored;
}

/** Ties the messages that answered this one before it was in the log to it. */
export async function linkReplies(tx: Tx, { id, conversationId, position }: Message, platformIds: string[]) {
  await tx
    .update(messages)
    .set({ replyToId: id })
    .where(
      and(
        eq(messages.conversationId, conversationId),
        gte(messages.position, position - REPLIES_AHEAD),
        inArray(sql`${messages.extras} ->> 'answers'`, platformIds),
      ),
    );
}

/** A message and its ancestors down to `fromPosition`, oldest first: what that branch can see. */
export function readBranch(db: Queryable, leafId: string, fromPosition: number): Promise<Message[]> {
  const branch = sql`(
    with recursive branch as (
      select id, parent_id, position from ${messages} where id = ${leafId}
      union all
      select parent.id, parent.parent_id, parent.position
      from ${messages} parent join branch on parent.id = branch.parent_id
      where branch.position > ${fromPosition}
    ) select id from branch)`;
  return db.select().from(messages).where(inArray(messages.id, branch)).orderBy(asc(messages.position));
}

/** Our ids for those of the platform's ids that are in the log. */
export async function findByPlatformIds(db: Queryable, conversationId: string, platformIds: string[]) {
  const rows = await db
    .select()
    .from(platformMessages)
    .where(
      and(
        eq(platformMessages.conversationId, conversationId),
        inArray(platformMessages.platformId, platformIds),
      ),
    );
  return new Map(rows.map((row) => [row.platformId, row.messageId]));
}

/** The platform's id for the first part of each message. */
export async function platformIdsOf(db: Queryable, messageIds: string[]) {
  const rows = await db
    .select()
    .from(platformMessages)
    .where(and(inArray(platformMessages.messageId, messageIds), eq(platformMessages.part, 0)));
  return new Map(rows.map((row) => [row.messageId, row.platformId]));
}
