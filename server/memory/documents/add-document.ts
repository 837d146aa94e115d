import { createHash } from "node:crypto";
import { and, eq, isNull, ne, sql } from "drizzle-orm";
import type { z } from "zod";
import { documents } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import { record } from "../../audit/record.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { findSpace } from "../../spaces/find-space.ts";
import type { Document } from "./document.ts";
import type { newDocumentSchema } from "./document-schema.ts";
import { findDocument, scopeColumns } from "./find-document.ts";

type Read = () => Promise<Buffer>;
type Fields = Pick<Document, "spaceId" | "channelId" | "personaId" | "ageRestricted" | "title" | "fileName">;

/** `read` is called only once the caller's right to upload is clear. */
export async function addDocument(
  caller: Caller,
  { spaceId, name, ...scope }: z.infer<typeof newDocumentSchema> & { spaceId: string },
  read: Read,
) {
  requireRole(caller.actor, spaceId, "admin");
  await findSpace(caller.db, spaceId);
  const title = name.replace(/(?<=.)\.\w{1,8}$/, "");
  const columns = await scopeColumns(caller.db, spaceId, scope);
  return store(caller, { spaceId, ...columns, title, fileName: name }, await read(), null);
}

/** The old one stays in use until the new one is ready, so a file that cannot be read costs nothing. */
export async function replaceDocument(
  caller: Caller,
  { id, name }: { id: string; name: string },
  read: Read,
) {
  const old = await findDocument(caller, id, "admin");
  const { spaceId, channelId, personaId, ageRestricted, title } = old;
  return store(
    caller,
    { spaceId, channelId, personaId, ageRestricted, title, fileName: name },
    await read(),
    old,
  );
}

function store({ db, actor, events }: Caller, fields: Fields, content: Buffer, old: Document | null) {
  if (content.length === 0)
    throw new TroupeError("invalid", "That file is empty. Check that it is the right one.");
  const digest = createHash("sha256").update(content).digest("hex");
  const { spaceId, channelId, personaId, title } = fields;
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${digest}))`);
    const [twin] = await tx
      .select({ id: documents.id, title: documents.title })
      .from(documents)
      .where(
        and(
          eq(documents.spaceId, spaceId),
          eq(documents.digest, digest),
          sql`${documents.channelId} is not distinct from ${channelId}`,
          sql`${documents.personaId} is not distinct from ${personaId}`,
          isNull(documents.deletedAt),
          ne(documents.state, "failed"),
        ),
      );
    if (twin) throw new TroupeError("conflict", `That file is already here, as “${twin.title}”.`);

    // One that was never in use gives way at once, and hands on what it was to replace.
    const replacesId = old && old.state !== "ready" && old.state !== "indexing" ? old.replacesId : old?.id;
    if (old && replacesId !== old.id) await tx.delete(documents).where(eq(documents.id, old.id));
    const added = await tx
      .insert(documents)
      .values({ ...fields, kind: "document", content, digest, size: content.length, replacesId })
      .returning({ id: documents.id, title: documents.title });
    const summary = `${old ? "replaced" : "added"} the document “${title}”`;
    await record(tx, actor, { action: "memory", spaceId, summary });
    await events.publish(tx, "documents");
    return found(added, "document");
  });
}
