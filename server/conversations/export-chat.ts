import { and, eq, isNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, people, personas } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { type WrittenChat, writeChatLog, writeChatMarkdown } from "../formats/chat/write-chat.ts";
import type { Download } from "../imports/export-files.ts";
import { loadReplyState } from "../runs/reply-state.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import type { Conversation } from "./conversation.ts";
import { modelSees } from "./message-rules.ts";
import { readBranch } from "./message-tree.ts";
import { findOwnChat, nameInChat } from "./web-chats.ts";

const FORMATS = {
  md: { mediaType: "text/markdown; charset=utf-8", write: writeChatMarkdown },
  jsonl: { mediaType: "application/jsonl; charset=utf-8", write: writeChatLog },
};

/** The branch that is shown, as a file. */
export async function exportChat(
  { db, actor }: Caller,
  id: string,
  format: keyof typeof FORMATS,
): Promise<Download> {
  const chat = await db.transaction(
    async (tx) => readWhole(tx, await findOwnChat(tx, actor, id), actor.personId),
    {
      isolationLevel: "repeatable read",
      accessMode: "read only",
    },
  );
  const { mediaType, write } = FORMATS[format];
  return { name: chat.title, extension: format, mediaType, bytes: new TextEncoder().encode(write(chat)) };
}

async function readWhole(tx: Tx, chat: Conversation, personId: string): Promise<WrittenChat> {
  const personaId = chat.personaId ?? "";
  const { name } = found(await tx.select().from(personas).where(eq(personas.id, personaId)), "persona");
  const branch = chat.activeLeafId ? await readBranch(tx, chat.activeLeafId, 0) : [];
  const { id, parentId, authorKind, personaId: speakerId, content } = messages;
  const all = await tx
    .select({ id, parentId, authorKind, speakerId, content })
    .from(messages)
    .where(and(eq(messages.conversationId, chat.id), isNull(messages.deletedAt)))
    .orderBy(messages.sentAt, id);
  const byParent = Map.groupBy(all, (row) => row.parentId);
  const state = await loadReplyState(tx, { conversation: chat, run: { personaId, replacesId: null } });
  const [person] = await tx.select({ timeZone: people.timeZone }).from(people).where(eq(people.id, personId));

  return {
    title: chat.title || `Chat with ${name}`,
    characterName: name,
    userName: await nameInChat(tx, chat, personId),
    createdAt: chat.createdAt,
    timeZone: person?.timeZone || (await loadCascade(tx, { spaceId: chat.spaceId })).values.timeZone || "UTC",
    variables: state.variables.local,
    messages: branch
      .filter(({ deletedAt }) => !deletedAt)
      .map((message) => {
        // A log gives all of a message's swipes one speaker.
        const versions = (byParent.get(message.parentId) ?? []).filter(
          (one) => one.authorKind === message.authorKind && one.speakerId === message.personaId,
        );
        const selected = versions.findIndex((one) => one.id === message.id);
        return {
          author: message.authorKind === "bot" ? "system" : message.authorKind,
          name: message.authorName,
          text: message.content,
          ...(versions.length > 1 && { versions: { texts: versions.map((one) => one.content), selected } }),
          hidden: !modelSees(chat, message),
          sentAt: message.sentAt,
          fileNames: message.attachments.map((file) => file.name),
        };
      }),
  };
}
