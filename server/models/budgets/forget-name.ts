import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { auditEntries } from "../../../db/schema/index.ts";

/** Takes a person's name out of the audit entries of their limits, which end in "for" and that name. */
export async function forgetNameInLimits(tx: Tx, personId: string) {
  await tx
    .update(auditEntries)
    .set({ summary: sql`split_part(${auditEntries.summary}, ' for ', 1) || ' for an erased member'` })
    .where(and(eq(auditEntries.action, "budgets"), eq(auditEntries.subjectId, personId)));
}
