import { and, eq, lte, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { anchoredStates, messages, platformMessages } from "../../db/schema/index.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";
import { appendMessage, type NewMessage } from "../conversations/message-tree.ts";
import { found } from "../errors.ts";
import { withdrawNoteOf } from "../memory/notes/save-note.ts";
import { withdrawSummariesFrom } from "../memory/summaries/withdraw-summaries.ts";
import { carryScheduled } from "./carry-scheduled.ts";

/**
 * Puts a delivered reply into its locked conversation. One that replaces another is its sibling on the web, where
 * both can be shown, and is written over it on a platform, as it was in the channel.
 */
export async function logReply(
  tx: Tx,
  conversation: Conversation,
  reply: NewMessage,
  replacesId: string | null,
) {
  const [replaced] = replacesId ? await tx.select().from(messages).where(eq(messages.id, replacesId)) : [];
  if (!replaced)
    return appendMessage(tx, conversation, {
      ...reply,
      hidden: reply.hidden || (await predatesReset(tx, conversation, reply)),
    });
  if (conversation.platform === WEB) {
    const sibling = await appendMessage(tx, { ...conversation, activeLeafId: replaced.parentId }, reply);
    await carryScheduled(tx, conversation, replaced, sibling);
    return sibling;
  }

  const { content, partial, extras, details = null, platformIds } = reply;
  const messageId = replaced.id;
  await tx.delete(anchoredStates).where(eq(anchoredStates.messageId, messageId));
  await withdrawNoteOf(tx, messageId);
  await withdrawSummariesFrom(tx, [messageId]);
  await tx.delete(platformMessages).where(eq(platformMessages.messageId, messageId));
  const parts = platformIds.map((platformId, part) => ({
    conversationId: conversation.id,
    messageId,
    platformId,
    part,
  }));
  // A reply that is only a reaction has none.
  if (parts.length > 0) await tx.insert(platformMessages).values(parts).onConflictDoNothing();
  const rows = await tx
    .update(messages)
    .set({ content, partial, extras, details, editedAt: sql`now()`, deletedAt: null })
    .where(eq(messages.id, messageId))
    .returning();
  return found(rows, "message");
}

/** A reply that a reset cut short belongs to the history that was left behind. */
async function predatesReset(tx: Tx, { resetAt }: Conversation, { replyToId, extras }: NewMessage) {
  if (!resetAt || !replyToId || extras?.scheduled) return false;
  return (await tx.$count(messages, and(eq(messages.id, replyToId), lte(messages.sentAt, resetAt)))) > 0;
}
