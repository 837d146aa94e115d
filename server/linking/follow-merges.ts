import { and, eq, lt, notInArray, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { budgetTallies, linkAttempts, linkRequests, mergedPeople, people } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { WINDOW_START } from "./count-attempt.ts";
import { repoint } from "./repoint.ts";

/** A reply to somebody else, or a summary, that was being written during a link names the former id. This follows it. */
export async function followMerges(tx: Tx, personId: string) {
  const isUnused = notInArray(mergedPeople.formerId, tx.select({ id: people.id }).from(people));
  const merges = await tx
    .select()
    .from(mergedPeople)
    .where(and(eq(mergedPeople.personId, personId), isUnused));
  for (const { formerId } of merges) {
    // A tally that was opened late counts nothing, and would clash with the real one.
    await tx.delete(budgetTallies).where(eq(budgetTallies.personId, formerId));
    await repoint(tx, formerId, personId);
  }
}

/** Forgets expired codes, and former ids once nothing that knew them can still be running. */
export async function tendLinks({ db }: Pick<Services, "db">) {
  await db.delete(linkRequests).where(lt(linkRequests.expiresAt, new Date()));
  await db.delete(linkAttempts).where(lt(linkAttempts.createdAt, WINDOW_START));
  const isOld = lt(mergedPeople.createdAt, sql`now() - interval '1 hour'`);
  for (const { formerId, personId } of await db.select().from(mergedPeople).where(isOld)) {
    await db.transaction(async (tx) => {
      await followMerges(tx, personId);
      await tx.delete(mergedPeople).where(eq(mergedPeople.formerId, formerId));
    });
  }
}
