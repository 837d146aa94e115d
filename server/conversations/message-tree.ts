import { and, asc, eq, gte, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { conversations, messages, platformMessages } from "../../db/schema/index.ts";
import { asChanges, isAnyOf, type Slots, statement } from "../../db/statement.ts";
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

const moveLeaf = statement(
  (db, { id, ...changes }: Slots<Pick<Conversation, "id" | "activeLeafId" | "lastMessageAt">>) =>
    db.update(conversations).set(asChanges<Partial<Conversation>>(changes)).where(eq(conversations.id, id)),
);

/** Adds a message at the end of the active branch. The conversation must have been read under its lock. */
export async function appendMessage(tx: Tx, conversation: Conversation, message: NewMessage) {
  const parentId = conversation.activeLeafId;
  const stored = await insertChild(tx, conversation, parentId, message);
  await moveLeaf(tx, { id: conversation.id, activeLeafId: stored.id, lastMessageAt: new Date() });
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

type Child = Omit<typeof messages.$inferInsert, "position" | "parentId"> & {
  parentId: string | null;
  laneOf: string | null;
  rootLevel: number | null;
};

const insertRow = statement((db, { laneOf, rootLevel, ...fields }: Slots<Child>) =>
  db
    .insert(messages)
    .values({
      level: levelBelow({ laneOf, level: rootLevel }, fields.parentId),
      ...fields,
      position: sql`coalesce((select position + 1 from ${messages} where id = ${fields.parentId}), 0)`,
    })
    .returning(),
);

const insertPart = statement((db, part: Slots<typeof platformMessages.$inferInsert>) =>
  db.insert(platformMessages).values(part).onConflictDoNothing(),
);

async function insertChild(tx: Tx, conversation: Conversation, parentId: string | null, message: NewMessage) {
  const { platformIds, ...fields } = message;
  const conversationId = conversation.id;
  const place = {
    conversationId,
    parentId,
    lane: laneOf(conversation),
    laneOf: conversation.laneOf,
    rootLevel: conversation.level,
  };
  const stored = found(await insertRow(tx, { ...fields, ...place }), "message");
  for (const [part, platformId] of platformIds.entries())
    await insertPart(tx, { conversationId, messageId: stored.id, platformId, part });
  return stored;
}

const tieAnswers = statement(
  (
    db,
    {
      id,
      conversationId,
      from,
      platformIds,
    }: Slots<{ id: string; conversationId: string; from: number; platformIds: string[] }>,
  ) =>
    db
      .update(messages)
      .set({ replyToId: sql`${id}` })
      .where(
        and(
          eq(messages.conversationId, conversationId),
          gte(messages.position, from),
          isAnyOf(sql`${messages.extras} ->> 'answers'`, platformIds),
        ),
      ),
);

/** Ties the messages that answered this one before it was in the log to it. */
export async function linkReplies(tx: Tx, { id, conversationId, position }: Message, platformIds: string[]) {
  await tieAnswers(tx, { id, conversationId, from: position - REPLIES_AHEAD, platformIds });
}

// `offset 0` keeps each step a look-up by id. As a join, Postgres may read a small table whole at every step.
const selectBranch = statement(
  (db, { leafId, fromPosition }: Slots<{ leafId: string; fromPosition: number }>) => {
    const branch = sql`array(
    with recursive branch as (
      select id, parent_id, position from ${messages} where id = ${leafId}
      union all
      select parent.* from branch,
        lateral (select id, parent_id, position from ${messages} where id = branch.parent_id offset 0) parent
      where branch.position > ${fromPosition}
    ) select id from branch)`;
    return db
      .select()
      .from(messages)
      .where(sql`${messages.id} = any(${branch})`)
      .orderBy(asc(messages.position));
  },
);

/** A message and its ancestors down to `fromPosition`, oldest first: what that branch can see. */
export const readBranch = (db: Queryable, leafId: string, fromPosition: number): Promise<Message[]> =>
  selectBranch(db, { leafId, fromPosition });

const PART_IDS = { platformId: platformMessages.platformId, messageId: platformMessages.messageId };

const selectParts = statement(
  (db, { conversationId, platformIds }: Slots<{ conversationId: string; platformIds: string[] }>) =>
    db
      .select(PART_IDS)
      .from(platformMessages)
      .where(
        and(
          eq(platformMessages.conversationId, conversationId),
          isAnyOf(platformMessages.platformId, platformIds),
        ),
      ),
);

const selectFirstParts = statement((db, { messageIds }: Slots<{ messageIds: string[] }>) =>
  db
    .select(PART_IDS)
    .from(platformMessages)
    .where(and(isAnyOf(platformMessages.messageId, messageIds), eq(platformMessages.part, 0))),
);

/** Our ids for those of the platform's ids that are in the log. */
export async function findByPlatformIds(db: Queryable, conversationId: string, platformIds: string[]) {
  const rows = await selectParts(db, { conversationId, platformIds });
  return new Map(rows.map((row) => [row.platformId, row.messageId]));
}

/** The platform's id for the first part of each message. */
export async function platformIdsOf(db: Queryable, messageIds: string[]) {
  const rows = await selectFirstParts(db, { messageIds });
  return new Map(rows.map((row) => [row.messageId, row.platformId]));
}
