import { and, eq, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { outbox } from "../../db/schema/index.ts";

export const tagged = (tag: string) => sql`${outbox.scheduled} ->> 'tag' = ${tag}`;

/** Takes back scheduled messages, and returns them. One that a platform may already have got is left to arrive. */
export function withdrawScheduled(db: Queryable, which: SQL | undefined) {
  return db
    .delete(outbox)
    .where(and(which, eq(outbox.state, "scheduled"), eq(outbox.attempts, 0)))
    .returning();
}
