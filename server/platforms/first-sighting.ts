import { lt, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { seenEvents } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { forgetIdleCounters } from "./shared-counters.ts";

/** Longer than any platform keeps an event that it has not had acknowledged. */
const KEPT = sql`interval '3 days'`;

/** Notes that an event has come, and tells whether it is new. */
export async function isFirstSighting(db: Queryable, platform: string, key: string) {
  const added = await db.insert(seenEvents).values({ platform, key }).onConflictDoNothing().returning();
  return added.length > 0;
}

export async function forgetOldSightings({ db }: Services) {
  await db.delete(seenEvents).where(lt(seenEvents.createdAt, sql`now() - ${KEPT}`));
  await forgetIdleCounters(db);
}
