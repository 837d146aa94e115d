import { eq, sql } from "drizzle-orm";
import { expect } from "vitest";
import type { Db } from "../../db/database.ts";
import { outbox } from "../../db/schema/index.ts";

/** Steps through the one paced reply that is under way. */
export function pacedParts(db: Db) {
  const waiting = eq(outbox.state, "waiting");
  const sentSoFar = async () => (await db.select().from(outbox).where(waiting))[0]?.paced?.sent;
  return {
    /** Brings forward the times of these parts, each of which is seconds away. */
    async release(...indexes: number[]) {
      for (const index of indexes) {
        await expect.poll(sentSoFar).toBe(index);
        await db.update(outbox).set({ deliverAt: sql`now()` }).where(waiting);
        await expect.poll(sentSoFar).not.toBe(index);
      }
    },
    planned: () => expect.poll(sentSoFar).toBe(0),
  };
}
