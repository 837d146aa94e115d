import { and, desc, eq, inArray, isNull, or, sql } from "drizzle-orm";
import { z } from "zod";
import type { Queryable, Tx } from "../../db/database.ts";
import { anchoredStates, conversations, messages, outbox, runs } from "../../db/schema/index.ts";
import { found, TroupeError } from "../errors.ts";
import type { Caller } from "../services.ts";
import { lockConversation, type Message } from "./conversation.ts";
import { readBranch } from "./message-tree.ts";
import { findOwnChat } from "./web-chats.ts";

/** The anchored state that says where a branch ended when its reader left it. */
const LEFT_AT = "left_at";

/** By parent, the ids of all that could stand in the place of each of a branch's messages, oldest first. */
export async function readSiblings(db: Queryable, conversationId: string, branch: Message[]) {
  const parentIds = branch.flatMap(({ parentId }) => parentId ?? []);
  const rows = await db
    .select({ id: messages.id, parentId: messages.parentId })
    .from(messages)
    .where(
      or(
        inArray(messages.parentId, parentIds),
        and(eq(messages.conversationId, conversationId), eq(messages.position, 0)),
      ),
    )
    .orderBy(messages.sentAt, messages.id);
  const siblings = new Map<string | null, string[]>();
  for (const { id, parentId } of rows) siblings.set(parentId, [...(siblings.get(parentId) ?? []), id]);
  return siblings;
}

/** Makes a message part of the chat's active branch, with whatever followed it. */
export function pickBranch({ db, actor }: Caller, { id, messageId }: { id: string; messageId: string }) {
  return db.transaction(async (tx) => {
    await findOwnChat(tx, actor, id);
    const { activeLeafId } = await lockConversation(tx, id);
    const inChat = and(eq(messages.id, messageId), eq(messages.conversationId, id));
    const picked = found(await tx.select().from(messages).where(inChat), "message");
    const [left] = activeLeafId ? await readBranch(tx, activeLeafId, picked.position) : [];
    if (left?.id === picked.id) return;
    await refuseWhileReplying(tx, id);

    if (left) {
      await tx.delete(anchoredStates).where(leftAt(left.id));
      await tx
        .insert(anchoredStates)
        .values({ conversationId: id, messageId: left.id, kind: LEFT_AT, value: { leafId: activeLeafId } });
    }
    await tx
      .update(conversations)
      .set({ activeLeafId: await leafBelow(tx, picked.id) })
      .where(eq(conversations.id, id));
  });
}

const leftAt = (messageId: string) =>
  and(eq(anchoredStates.messageId, messageId), eq(anchoredStates.kind, LEFT_AT));

/** Where the reader left this branch, or else the end of its longest continuation. */
async function leafBelow(tx: Tx, messageId: string) {
  const [state] = await tx.select().from(anchoredStates).where(leftAt(messageId));
  const from = state ? z.object({ leafId: z.uuid() }).parse(state.value).leafId : messageId;
  const below = sql`(
    with recursive below as (
      select id from ${messages} where id = ${from}
      union all
      select child.id from ${messages} child join below on child.parent_id = below.id
    ) select id from below)`;
  const leaves = await tx
    .select({ id: messages.id })
    .from(messages)
    .where(inArray(messages.id, below))
    .orderBy(desc(messages.position), desc(messages.sentAt))
    .limit(1);
  return found(leaves, "message").id;
}

// A reply joins the active branch when it is delivered, and so would land on the wrong one.
async function refuseWhileReplying(tx: Tx, conversationId: string) {
  const open = await tx
    .select({ id: runs.id })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(
      and(eq(runs.conversationId, conversationId), or(isNull(runs.endedAt), eq(outbox.state, "waiting"))),
    )
    .limit(1);
  if (open.length > 0) {
    throw new TroupeError("conflict", "A reply is being written. Wait for it or stop it, then switch.");
  }
}
