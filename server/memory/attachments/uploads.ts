import { and, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { documents, messages, type StoredAttachment } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import { withinScope } from "../../api-keys/within-scope.ts";
import type { Message } from "../../conversations/conversation.ts";
import { findOwnChat } from "../../conversations/web-chats.ts";
import { found, TroupeError } from "../../errors.ts";
import { isPicture } from "../../files/images.ts";
import type { Caller } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { audienceColumns } from "../audience/reach.ts";
import { MAX_CHARACTERS } from "../documents/limits.ts";
import { readDocument } from "../documents/reader/read-document.ts";
import { attachmentUrl, MAX_ATTACHMENTS, type Uploaded } from "./attachment-schema.ts";
import { describeImage, fitImage } from "./fit-image.ts";
import { warnOfBlindness } from "./warn-of-blindness.ts";

const MOST_UNSENT = 3 * MAX_ATTACHMENTS;

export const isUnsent = and(eq(documents.kind, "attachment"), isNull(documents.messageId));

const TYPES = {
  pdf: "application/pdf",
  docx: "application/vnd.openxmlformats-officedocument.wordprocessingml.document",
  markdown: "text/markdown",
  html: "text/html",
  text: "text/plain",
  image: "image/*",
};

/** Reads a file for a web chat's next message, so that its sender learns at once if it is of no use. */
export async function uploadAttachment(
  caller: Caller,
  { conversationId, name }: { conversationId: string; name: string },
  read: () => Promise<Buffer>,
  signal: AbortSignal,
): Promise<Uploaded> {
  const { db, actor } = caller;
  const chat = await findOwnChat(db, actor, conversationId);
  requireRole(actor, chat.spaceId, "member");
  if ((await db.$count(documents, and(isUnsent, eq(documents.privateTo, actor.personId)))) >= MOST_UNSENT)
    throw new TroupeError(
      "rate_limited",
      `${MOST_UNSENT} of your files are waiting to be sent. Send or remove some.`,
    );
  const cascade = await loadCascade(db, chat);
  const bytes = await read();
  const picture = isPicture(bytes) ? await fitImage(bytes, cascade.values) : undefined;
  const reading = picture
    ? undefined
    : await readDocument(bytes, { name, signal, maxCharacters: MAX_CHARACTERS.attachment });
  const content = picture?.data ?? bytes;
  const note = reading?.notes.join(" ") || null;
  const stored = await db
    .insert(documents)
    .values({
      ...audienceColumns(chat, cascade),
      ...{ conversationId, content, size: content.length, title: name, fileName: name, problem: note },
      kind: "attachment",
      state: "ready",
      remembered: false,
      format: reading?.format ?? "image",
      chunks: reading?.chunks,
      parts: reading?.chunks.length,
      sourcePersonIds: [actor.personId],
    })
    .returning({ id: documents.id });
  return {
    id: found(stored, "file").id,
    name,
    bytes: content.length,
    isImage: Boolean(picture),
    note: picture ? await warnOfBlindness(caller, cascade, chat) : note,
  };
}

/** Gives a message that has just been stored the uploads that it names. */
export async function sendUploads(tx: Tx, message: Message, ids: string[] = []): Promise<Message> {
  if (ids.length === 0) return message;
  const { id, fileName, size, format, content } = documents;
  const uploads = await tx
    .update(documents)
    .set({ messageId: message.id, sourceMessageIds: [message.id] })
    .where(and(isUnsent, eq(documents.conversationId, message.conversationId), inArray(id, ids)))
    .returning({
      id,
      fileName,
      size,
      format,
      picture: sql`case when ${format} = 'image' then ${content} end`.mapWith(content),
    });

  const attachments: StoredAttachment[] = [];
  for (const wanted of new Set(ids)) {
    const file = uploads.find((upload) => upload.id === wanted);
    if (!file)
      throw new TroupeError("not_found", "One of its files is gone, or was sent before. Attach it again.");
    const kind = file.picture
      ? await describeImage(file.picture)
      : { mediaType: TYPES[file.format ?? "text"] };
    attachments.push({
      id: file.id,
      name: file.fileName,
      bytes: file.size,
      url: attachmentUrl(file.id),
      ...kind,
    });
  }
  await tx.update(messages).set({ attachments }).where(eq(messages.id, message.id));
  return { ...message, attachments };
}

export async function discardUpload({ db, actor }: Caller, { id }: { id: string }) {
  await db
    .delete(documents)
    .where(
      and(
        isUnsent,
        eq(documents.id, id),
        eq(documents.privateTo, actor.personId),
        withinScope(actor, documents),
      ),
    );
}

/** An upload is its sender's alone, as its chat is. */
export async function readUpload({ db, actor }: Caller, id: string) {
  const { fileName, format, content, conversationId } = found(
    await db
      .select()
      .from(documents)
      .where(and(eq(documents.id, id), eq(documents.privateTo, actor.personId))),
    "file",
  );
  const bytes = found(content && conversationId ? [content] : [], "file");
  await findOwnChat(db, actor, conversationId ?? id);
  return {
    fileName,
    content: bytes,
    pictureType: format === "image" ? (await describeImage(bytes)).mediaType : null,
  };
}
