import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages } from "../../db/schema/index.ts";
import { found, TroupeError } from "../errors.ts";
import { copyUploads } from "../memory/attachments/copy-uploads.ts";
import type { Caller } from "../services.ts";
import { copiedDetails } from "../structure/copied-details.ts";
import { excerpt } from "../text.ts";
import { changeChat, findMessageIn } from "./change-chat.ts";
import type { MessageInChat } from "./chat-schema.ts";
import type { Conversation } from "./conversation.ts";
import { copyDerived, insertInBatches } from "./copy-derived.ts";
import { openLane } from "./lanes.ts";
import { readBranch } from "./message-tree.ts";

/** Copies a branch up to a message into a new chat, with all that the personas knew there and nothing from later. */
export function forkChat(caller: Caller, { id, messageId }: MessageInChat) {
  return changeChat(caller, id, async (tx, source) => {
    if (source.laneOf)
      throw new TroupeError("invalid", "The guide's tab goes with its chat. Branch from the story's tab.");
    const last = await findMessageIn(tx, source, messageId);
    const branch = await readBranch(tx, last.id, 0);
    const chat = await openCopy(tx, source);

    const newIds = new Map(branch.map((message) => [message.id, randomUUID()]));
    const copyOf = (old: string | null) => (old && newIds.get(old)) || null;
    const copies = branch.map((message) => ({
      ...message,
      id: copyOf(message.id) ?? message.id,
      conversationId: chat.id,
      parentId: copyOf(message.parentId),
      replyToId: copyOf(message.replyToId),
      details: message.details && copiedDetails(message.details),
    }));
    await insertInBatches(copies, (batch) => tx.insert(messages).values(batch));
    for (const copy of copies) await copyUploads(tx, copy, copy);
    await tx
      .update(conversations)
      .set({ activeLeafId: copyOf(last.id) })
      .where(eq(conversations.id, chat.id));
    await copyDerived(caller, tx, { fromId: id, toId: chat.id, messageIds: newIds });
    if (chat.storyPersonaId) await openLane(tx, chat, "system");
    return { id: chat.id };
  });
}

async function openCopy(tx: Tx, source: Conversation) {
  const familyId = source.familyId ?? source.id;
  await tx.update(conversations).set({ familyId }).where(eq(conversations.id, source.id));
  const { id: _, createdAt: __, ...kept } = source;
  const title = source.title && `${excerpt(source.title.replace(/ \(branch\)$/, ""), 110)} (branch)`;
  const values = { ...kept, familyId, title, activeLeafId: null, lastMessageAt: new Date() };
  return found(await tx.insert(conversations).values(values).returning(), "chat");
}
