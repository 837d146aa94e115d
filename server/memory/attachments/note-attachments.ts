import { and, eq, isNull, not, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { documents, messages, type StoredAttachment } from "../../../db/schema/index.ts";
import { isImage } from "../../context/providers/resolve-media.ts";
import type { Conversation, Message } from "../../conversations/conversation.ts";
import type { Services } from "../../services.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { audienceColumns } from "../audience/reach.ts";
import { FILE_TOO_LARGE, MAX_DOCUMENT_BYTES } from "../documents/limits.ts";

export const NOT_PLAYED = "Sound and video cannot be read. Send a transcript.";

interface Said {
  conversation: Conversation;
  cascade: Cascade;
  message: Message;
}

/** Whether it is worth fetching for its text. */
export const isReadAsText = (file: StoredAttachment) => !isImage(file) && !refusalOf(file).problem;

export const readableFiles = ({ attachments }: Message) => attachments.filter((file) => !isImage(file));

/** Has the files of a message that joins the journal read, and kept for recall as its words are. */
export async function rememberAttachments(services: Services, tx: Tx, said: Said, personaId: string | null) {
  const { message } = said;
  if (readableFiles(message).length === 0) return;
  await noteAttachments(services, tx, said);
  await tx
    .update(documents)
    .set({
      remembered: true,
      personaId,
      state: sql`case when ${documents.state} = 'ready' then 'indexing' else ${documents.state} end`,
    })
    .where(
      and(
        eq(documents.messageId, message.id),
        not(documents.remembered),
        sql`${documents.format} is distinct from 'image'`,
      ),
    );
}

/** Has the files of a message read for its own conversation. Those that are known already stay as they are. */
export async function noteAttachments(
  { events }: Services,
  tx: Tx,
  { conversation, cascade, message }: Said,
) {
  // As it is now, and locked, so that a deletion either comes first or finds the new rows.
  const [current] = await tx
    .select()
    .from(messages)
    .where(and(eq(messages.id, message.id), isNull(messages.deletedAt)))
    .for("share");
  const rows = (current ? readableFiles(current) : []).map((file) => ({
    ...audienceColumns(conversation, cascade),
    ...refusalOf(file),
    id: file.id,
    kind: "attachment" as const,
    title: file.name,
    fileName: file.name,
    size: Math.min(file.bytes, 2 ** 31 - 1),
    remembered: false,
    conversationId: conversation.id,
    messageId: message.id,
    sourceMessageIds: [message.id],
    sourcePersonIds: message.personId ? [message.personId] : [],
  }));
  if (rows.length === 0) return;
  await tx.insert(documents).values(rows).onConflictDoNothing();
  await events.publish(tx, "documents");
}

/** Discord takes a TypeScript file for a video. */
function refusalOf({ bytes, mediaType, name }: StoredAttachment) {
  const isPlayed = /^(audio|video)\//.test(mediaType ?? "") && !/\.[cm]?ts$/.test(name);
  const problem = isPlayed ? NOT_PLAYED : bytes > MAX_DOCUMENT_BYTES && FILE_TOO_LARGE;
  return problem ? { state: "failed" as const, problem } : {};
}
