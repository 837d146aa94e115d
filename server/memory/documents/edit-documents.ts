import { and, eq, inArray, isNull, lt, sql } from "drizzle-orm";
import type { z } from "zod";
import type { Tx } from "../../../db/database.ts";
import { documents, memories } from "../../../db/schema/index.ts";
import { record } from "../../audit/record.ts";
import { unconflicted } from "../../errors.ts";
import type { Caller, Services } from "../../services.ts";
import type { Document } from "./document.ts";
import type { editDocumentSchema } from "./document-schema.ts";
import { findDocument, scopeColumns } from "./find-document.ts";

type ById = { id: string };

function change(
  caller: Caller,
  { spaceId, title }: Document,
  verb: string,
  make: (tx: Tx) => Promise<unknown>,
) {
  return caller.db.transaction(async (tx) => {
    await make(tx);
    await record(tx, caller.actor, { action: "memory", spaceId, summary: `${verb} the document “${title}”` });
    await caller.events.publish(tx, "documents");
  });
}

export async function editDocument(caller: Caller, input: z.infer<typeof editDocumentSchema>) {
  const { id, version, title } = input;
  const document = await findDocument(caller, id, "admin");
  const scope = await scopeColumns(caller.db, document.spaceId, input);
  await change(caller, document, "edited", async (tx) => {
    const changed = await tx
      .update(documents)
      .set({ ...scope, title, version: version + 1 })
      .where(and(eq(documents.id, id), eq(documents.version, version)))
      .returning({ id: documents.id });
    unconflicted(changed, "this document");
    // A replacement that is on its way must not bring the old scope back.
    const next = await tx
      .update(documents)
      .set({ ...scope, title })
      .where(eq(documents.replacesId, id))
      .returning({ id: documents.id });
    await tx
      .update(memories)
      .set({ ...scope, authorName: title })
      .where(inArray(memories.documentId, [id, ...next.map((one) => one.id)]));
  });
}

/** Its chunks get the same time as it does, by which an undo tells them from those that staff deleted one by one. */
export async function withdrawDocument(tx: Tx, id: string) {
  const now = new Date();
  const withdrawn = await tx
    .update(documents)
    .set({ deletedAt: now, claim: null, claimedUntil: null })
    .where(and(eq(documents.id, id), isNull(documents.deletedAt)))
    .returning({ id: documents.id });
  if (withdrawn.length === 0) return;
  await tx
    .update(memories)
    .set({ status: "deleted", changedAt: now })
    .where(and(eq(memories.documentId, id), eq(memories.status, "active")));
}

export async function deleteDocument(caller: Caller, { id }: ById) {
  await change(caller, await findDocument(caller, id, "admin"), "deleted", (tx) => withdrawDocument(tx, id));
}

export async function restoreDocument(caller: Caller, { id }: ById) {
  const document = await findDocument(caller, id, "admin", true);
  await change(caller, document, "restored", async (tx) => {
    await tx.update(documents).set({ deletedAt: null, attempts: 0 }).where(eq(documents.id, id));
    await tx
      .update(memories)
      .set({
        status: "active",
        changedAt: sql`case when ${memories.version} > 1 then ${memories.changedAt} end`,
      })
      .where(and(eq(memories.documentId, id), eq(memories.changedAt, document.deletedAt ?? new Date())));
  });
}

export async function retryDocument(caller: Caller, { id }: ById) {
  await change(caller, await findDocument(caller, id, "admin"), "retried", (tx) =>
    tx
      .update(documents)
      .set({
        state: sql`case when ${documents.chunks} is null then 'reading' else 'indexing' end`,
        problem: null,
        attempts: 0,
      })
      .where(and(eq(documents.id, id), eq(documents.state, "failed"))),
  );
}

/** A deleted document waits a day for an undo. */
export async function purgeDeletedDocuments({ db }: Services) {
  await db.delete(documents).where(lt(documents.deletedAt, sql`now() - interval '1 day'`));
}
