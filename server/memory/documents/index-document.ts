import { eq, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { documents, messages } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import type { NewMemory } from "../memory.ts";
import { addMemories } from "../store-memories.ts";
import { stillClaimed, UNCLAIMED } from "./claim-document.ts";
import { DOCUMENT_COLUMNS, type Document } from "./document.ts";
import { withdrawDocument } from "./edit-documents.ts";
import type { Chunk } from "./reader/block.ts";

// The embedded database has one connection, so a long transaction would hold up every reply.
const BATCH = 50;

/** Makes memories of a file's chunks. Each batch commits with its count, so a new start goes on where this ends. */
export async function indexDocument(services: Services, claimed: Document, signal: AbortSignal) {
  const { db } = services;
  const [stored] = await db.select({ chunks: documents.chunks }).from(documents).where(stillClaimed(claimed));
  const chunks = stored?.chunks ?? [];
  do signal.throwIfAborted();
  while (await db.transaction((tx) => indexBatch(services, tx, claimed, chunks)));
}

/** Tells whether more is left. */
async function indexBatch(services: Services, tx: Tx, claimed: Document, chunks: Chunk[]) {
  // A deletion locks the message and then the document, so this does too.
  const [message] = claimed.messageId
    ? await tx.select().from(messages).where(eq(messages.id, claimed.messageId)).for("share")
    : [];
  // It is read again each time, since its scope can change meanwhile.
  const [document] = await tx
    .select(DOCUMENT_COLUMNS)
    .from(documents)
    .where(stillClaimed(claimed))
    .for("update");
  if (!document) return false;

  const { id, indexedParts: from, replacesId } = document;
  const origin = { ...inherited(document), authorId: message?.personId, saidAt: message?.sentAt };
  const batch = chunks.slice(from, from + BATCH);
  await addMemories(
    services,
    tx,
    batch.map((chunk, index) => ({ ...origin, ...chunk, part: from + index })),
  );
  const indexedParts = from + batch.length;
  const isLast = indexedParts >= chunks.length;
  await tx
    .update(documents)
    .set({
      indexedParts,
      attempts: 1,
      ...(isLast && { ...UNCLAIMED, state: "ready", chunks: sql`null`, replacesId: null }),
    })
    .where(eq(documents.id, id));
  if (isLast && replacesId) {
    await withdrawDocument(tx, replacesId);
    await tx.update(documents).set({ replacesId: id }).where(eq(documents.replacesId, replacesId));
  }
  return !isLast;
}

function inherited(document: Document): Omit<NewMemory, "text"> {
  const { spaceId, kind, personaId, channelId, privateTo, ageRestricted, conversationId, messageId } =
    document;
  return {
    ...{ spaceId, kind, personaId, channelId, privateTo, ageRestricted, conversationId, messageId },
    documentId: document.id,
    authorName: document.title,
    sourceMessageIds: document.sourceMessageIds,
    sourcePersonIds: document.sourcePersonIds,
  };
}
