import { and, eq, inArray, isNotNull, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { identities, memberships, spaces } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { excerpt } from "../text.ts";

const BATCH_MS = 1000;
const LONGEST_STATUS = 200;

interface Presence {
  space: string;
  person: string;
  status: string | null;
}

/**
 * A large server reports hundreds of changes a second, so they are stored together, each person's latest alone.
 * `inTurn` runs a write in its place among the platform's other events.
 */
export function trackPresence(
  db: Queryable,
  platform: string,
  inTurn: (write: () => Promise<unknown>) => Promise<unknown>,
  signal: AbortSignal,
) {
  const pending = new Map<string, Presence>();
  let writing = false;

  async function keepWriting() {
    writing = true;
    while (pending.size > 0 && !signal.aborted) {
      const batch = [...pending.values()];
      pending.clear();
      await inTurn(() => savePresence(db, platform, batch));
      await pause(BATCH_MS, signal);
    }
    writing = false;
  }

  return {
    changed(space: string, person: string, status: string | null) {
      pending.set(`${space}:${person}`, { space, person, status: status && excerpt(status, LONGEST_STATUS) });
      if (!writing) void keepWriting();
    },
    dropPending: () => pending.clear(),
  };
}

/** Only of people who have been seen in that space. Nothing is kept of the rest. */
function savePresence(db: Queryable, platform: string, batch: Presence[]) {
  return db.execute(sql`
    update ${memberships} set presence = told.status
    from json_to_recordset(${JSON.stringify(batch)}::text::json) as told (space text, person text, status text)
    join ${spaces} on ${spaces.platform} = ${platform} and ${spaces.platformId} = told.space
    join ${identities} on ${identities.platform} = ${platform} and ${identities.platformId} = told.person
    where ${memberships.spaceId} = ${spaces.id} and ${memberships.personId} = ${identities.personId}
      and ${memberships.presence} is distinct from told.status`);
}

/** A new session tells only of those who are online, and only while the intent is granted. */
export async function forgetPresence(db: Queryable, platform: string, among?: SQL) {
  const onPlatform = db
    .select({ id: spaces.id })
    .from(spaces)
    .where(and(eq(spaces.platform, platform), among));
  await db
    .update(memberships)
    .set({ presence: null })
    .where(and(isNotNull(memberships.presence), inArray(memberships.spaceId, onPlatform)));
}
