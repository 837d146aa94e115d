import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { tapeEntries } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import { mergeSources } from "../context/item.ts";
import { DERIVED } from "../privacy/derived-tables.ts";
import { followReferences } from "../privacy/follow-references.ts";
import { naming } from "../privacy/naming.ts";
import { redactRuns } from "../privacy/redact-runs.ts";
import { goneAmong } from "../privacy/sources-stand.ts";
import type { Run } from "../runs/run-state.ts";
import type { Services } from "../services.ts";
import { redactPieces } from "./redact-pieces.ts";

/** Removes everything that was made of these messages and people, wherever it went. It is safe to repeat. */
export async function redactDerived(services: Services, tx: Tx, gone: Sources) {
  await redactPieces(tx, gone);
  await redactRuns(services, tx, gone);
  for (const sourced of DERIVED.sourced) await tx.delete(sourced.table).where(naming(sourced, gone));
  await followReferences(tx, DERIVED.ofMessages, gone.messageIds);
}

/** A run that was under way when one of its sources went goes on storing what it had read. This follows it. */
export async function redactDeletedSince(services: Services, { id, createdAt }: Run) {
  const { db } = services;
  const named = await db
    .select({ messageIds: tapeEntries.sourceMessageIds, personIds: tapeEntries.sourcePersonIds })
    .from(tapeEntries)
    .where(eq(tapeEntries.runId, id));
  const gone = await goneAmong(db, mergeSources(named), createdAt);
  if (gone.messageIds.length + gone.personIds.length > 0) {
    await db.transaction((tx) => redactDerived(services, tx, gone));
  }
}
