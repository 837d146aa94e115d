import { randomUUID } from "node:crypto";
import { and, asc, eq, isNull, lt, or, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { documents } from "../../../db/schema/index.ts";
import { DOCUMENT_COLUMNS, type Document } from "./document.ts";

export const RENEW_EVERY_MS = 5000;

/** When a process dies, another takes its file over after this. */
const LEASE = sql`now() + interval '20 seconds'`;

export const UNCLAIMED = { claim: null, claimedUntil: null };

/** Guards every write, so that a worker whose claim has lapsed changes nothing. */
export const stillClaimed = ({ id, claim }: Document) =>
  and(eq(documents.id, id), sql`${documents.claim} = ${claim}`);

/** Takes the oldest unfinished file of a kind that nobody is working on. */
export async function claimDocument(db: Db, kind: Document["kind"]): Promise<Document | undefined> {
  const oldest = db
    .select({ id: documents.id })
    .from(documents)
    .where(
      and(
        sql`${documents.state} in ('reading', 'indexing')`,
        eq(documents.kind, kind),
        isNull(documents.deletedAt),
        or(isNull(documents.claimedUntil), lt(documents.claimedUntil, sql`now()`)),
      ),
    )
    // A reply waits for the reading of a file, and not for its indexing.
    .orderBy(sql`${documents.state} = 'indexing'`, asc(documents.createdAt))
    .limit(1)
    .for("no key update", { skipLocked: true });
  const [claimed] = await db
    .update(documents)
    .set({ claim: randomUUID(), claimedUntil: LEASE, attempts: sql`${documents.attempts} + 1` })
    .where(eq(documents.id, sql`(${oldest})`))
    .returning(DOCUMENT_COLUMNS);
  return claimed;
}

export const renewClaim = (db: Db, document: Document) =>
  db.update(documents).set({ claimedUntil: LEASE }).where(stillClaimed(document));
