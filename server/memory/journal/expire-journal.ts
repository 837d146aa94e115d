import { and, eq, inArray, lt, sql } from "drizzle-orm";
import { memories } from "../../../db/schema/index.ts";
import type { Services } from "../../services.ts";
import { loadRetentions } from "../../settings/load-retentions.ts";

// The embedded database has one connection, so a long delete would hold up every reply.
const BATCH = 500;

/** Removes journal entries past their server's retention. A pinned one stays. */
export async function expireJournal({ db }: Services) {
  for (const { spaceId, journalDays: days } of await loadRetentions(db)) {
    if (days === 0) continue;
    const expired = and(
      eq(memories.spaceId, spaceId),
      eq(memories.kind, "journal"),
      eq(memories.pinned, false),
      lt(memories.createdAt, sql`now() - make_interval(days => ${days})`),
    );
    const batch = db.select({ id: memories.id }).from(memories).where(expired).limit(BATCH);
    const remove = () =>
      db.delete(memories).where(inArray(memories.id, batch)).returning({ id: memories.id });
    while ((await remove()).length === BATCH);
  }
}
