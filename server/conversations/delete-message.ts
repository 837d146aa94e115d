import { and, desc, eq, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages } from "../../db/schema/index.ts";
import { eraseMessages } from "../privacy/erase-messages.ts";
import type { Caller } from "../services.ts";
import { leafBelow } from "./branches.ts";
import { findMessageIn, repliesUnderWay } from "./change-chat.ts";
import type { MessageInChat } from "./chat-schema.ts";
import { type Conversation, lockConversation, type Message } from "./conversation.ts";
import { moveLeaf } from "./move-leaf.ts";
import { titleOf } from "./title-from.ts";
import { findOwnChat } from "./web-chats.ts";

/** Its row stays, empty, so that the chat's branches hold. */
export function deleteChatMessage(caller: Caller, { id, messageId }: MessageInChat) {
  return caller.db.transaction(async (tx) => {
    await findOwnChat(tx, caller.actor, id);
    const chat = await lockConversation(tx, id);
    const message = await findMessageIn(tx, chat, messageId);
    // A chat takes its title from the first thing that its person says.
    if (chat.title && chat.title === titleOf(message.content))
      await tx.update(conversations).set({ title: null }).where(eq(conversations.id, id));
    await eraseMessages(caller, tx, [messageId]);
    if (chat.activeLeafId === messageId) await showAnotherVersion(tx, chat, message);
  });
}

async function showAnotherVersion(tx: Tx, chat: Conversation, { parentId }: Message) {
  const [other] = await tx
    .select({ id: messages.id })
    .from(messages)
    .where(
      and(
        eq(messages.conversationId, chat.id),
        parentId ? eq(messages.parentId, parentId) : eq(messages.position, 0),
        isNull(messages.deletedAt),
      ),
    )
    .orderBy(desc(messages.sentAt))
    .limit(1);
  if (other && (await repliesUnderWay(tx, chat.id)).length === 0)
    await moveLeaf(tx, chat, await leafBelow(tx, other.id));
}
