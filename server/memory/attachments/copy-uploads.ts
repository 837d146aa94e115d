import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { documents, messages, type StoredAttachment } from "../../../db/schema/index.ts";
import type { Message } from "../../conversations/conversation.ts";
import { publish } from "../../events.ts";
import { UNCLAIMED } from "../documents/claim-document.ts";
import { attachmentUrl } from "./attachment-schema.ts";

/** Gives a web chat's message the files of another, as its own, so that deleting either leaves the other whole. */
export async function copyUploads<To extends Pick<Message, "id" | "conversationId">>(
  tx: Tx,
  from: Pick<Message, "attachments">,
  to: To,
): Promise<To> {
  if (from.attachments.length === 0) return to;
  const attachments: StoredAttachment[] = [];
  for (const file of from.attachments) {
    const [original] = await tx.select().from(documents).where(eq(documents.id, file.id));
    if (!original) continue;
    const id = randomUUID();
    // The text of one that is remembered lies in its memories, so the copy is read afresh.
    const isUnread = original.format !== "image" && original.state !== "failed" && !original.chunks;
    await tx.insert(documents).values({
      ...original,
      ...UNCLAIMED,
      ...{ id, conversationId: to.conversationId, messageId: to.id, sourceMessageIds: [to.id] },
      state: isUnread ? "reading" : original.state === "failed" ? "failed" : "ready",
      remembered: false,
      indexedParts: 0,
      attempts: 0,
    });
    attachments.push({ ...file, id, url: attachmentUrl(id) });
  }
  await tx.update(messages).set({ attachments }).where(eq(messages.id, to.id));
  await publish(tx, "documents");
  return { ...to, attachments };
}
