import { and, eq, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { messages, type PacedReply, platformMessages } from "../../../db/schema/index.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import type { Services } from "../../services.ts";
import type { Due } from "../due-entry.ts";
import { joinHistory } from "../join-history.ts";
import { enclosedIn } from "../mark-delivered.ts";
import type { Posted } from "../post-parts.ts";

/**
 * A paced reply is one message, so that it is deleted, written again and swiped as one. It joins its locked
 * conversation with its first part, above whatever is said meanwhile, and holds only what has been sent.
 */
export async function growMessage(
  services: Services,
  tx: Tx,
  conversation: Conversation,
  due: Due,
  paced: PacedReply,
  posted: Posted,
) {
  const { entry } = due;
  const { platformIds } = posted;
  const isWhole = paced.sent === paced.parts.length;
  const ends = paced.parts.slice(0, paced.sent).map(({ end }) => end);
  const content = isWhole ? entry.content : (entry.shown ?? entry.content).slice(0, ends.at(-1)).trimEnd();
  const extras = {
    ...(entry.shown === null && ends.length > 1 && { breaks: ends.slice(0, -1) }),
    ...(isWhole && enclosedIn(entry, posted)),
  };
  const { messageId } = entry;
  if (!messageId) return joinHistory(services, tx, conversation, due, { content, extras, platformIds });

  const parts = platformIds.map((platformId, part) => ({
    conversationId: conversation.id,
    messageId,
    platformId,
    part,
  }));
  if (parts.length > 0) await tx.insert(platformMessages).values(parts).onConflictDoNothing();
  const [grown] = await tx
    .update(messages)
    .set({ content, extras: sql`${messages.extras} || ${JSON.stringify(extras)}::text::jsonb` })
    .where(and(eq(messages.id, messageId), isNull(messages.deletedAt)))
    .returning();
  return grown;
}
