import { and, eq, lt, sql } from "drizzle-orm";
import { documents, memories } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { UNCLAIMED } from "../documents/claim-document.ts";
import { isUnsent } from "./uploads.ts";

const EXPIRED = "It is older than this server recalls messages for. Send it again.";

const olderThan = (days: number) => lt(documents.createdAt, sql`now() - make_interval(days => ${days})`);

/** An upload waits a day to be sent. The text of a file that was sent lasts as long as the journal. */
export async function expireAttachments({ db }: Services) {
  await db.delete(documents).where(and(isUnsent, olderThan(1)));
  const hasText = and(eq(documents.kind, "attachment"), sql`${documents.parts} > 0`);
  for (const { spaceId } of await db
    .selectDistinct({ spaceId: documents.spaceId })
    .from(documents)
    .where(hasText)) {
    const days = (await loadCascade(db, { spaceId })).values.journalRetentionDays;
    if (days === 0) continue;
    const expired = and(hasText, eq(documents.spaceId, spaceId), olderThan(days));
    for (const { id } of await db.select({ id: documents.id }).from(documents).where(expired)) {
      await db.transaction(async (tx) => {
        await tx
          .update(documents)
          .set({ ...UNCLAIMED, state: "failed", problem: EXPIRED, chunks: sql`null`, parts: 0 })
          .where(eq(documents.id, id));
        await tx.delete(memories).where(and(eq(memories.documentId, id), eq(memories.pinned, false)));
      });
    }
  }
}
