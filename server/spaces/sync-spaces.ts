import { and, eq, inArray, isNull, not, notInArray, type SQL, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { identities, installation, memberships, spaces, standings } from "../../db/schema/index.ts";
import type { IncomingChannel, IncomingSpace, SessionSpace } from "../runs/inbox.ts";
import { endReminders } from "../schedules/which-schedules.ts";
import { IS_GRANT } from "../staff/grants.ts";
import { storable } from "../text.ts";
import { onPlatform, type Space } from "./find-space.ts";
import { removeUnlisted, upsertChannels } from "./upsert-channels.ts";

/** How long a space's data outlasts the bot's removal from it. */
export const GRACE_DAYS = 30;

const SPACES_AT_ONCE = 100;

export const endOfGrace = () => new Date(Date.now() + GRACE_DAYS * 86_400_000);

const removed = () => ({ leftAt: new Date(), eraseAt: endOfGrace() });

/** Brings our copy of a space in line with the platform's. `status` applies only to one that is new to us. */
export const syncSpace = (tx: Tx, platform: string, incoming: IncomingSpace, status: Space["status"]) =>
  syncSpaces(tx, platform, [incoming], status);

/** The same, in four statements however many there are. */
async function syncSpaces(tx: Tx, platform: string, incoming: IncomingSpace[], status: Space["status"]) {
  const stored = await tx
    .insert(spaces)
    .values(
      incoming.map(({ id, name, description }) => ({
        platform,
        platformId: id,
        status,
        name: storable(name),
        description: description && storable(description),
      })),
    )
    .onConflictDoUpdate({
      target: [spaces.platform, spaces.platformId],
      set: { name: sql`excluded.name`, description: sql`excluded.description`, leftAt: null, eraseAt: null },
    })
    .returning({ id: spaces.id, platformId: spaces.platformId });
  const ids = new Map(stored.map(({ id, platformId }) => [platformId, id]));
  const listed = incoming.flatMap((space) => {
    const spaceId = ids.get(space.id);
    return spaceId ? space.channels.map((channel) => ({ ...channel, spaceId })) : [];
  });
  const { categories = [], others = [] } = Object.groupBy(listed, ({ kind }) =>
    kind === "category" ? "categories" : "others",
  );
  await upsertChannels(tx, categories);
  await upsertChannels(tx, others);
  await removeUnlisted(tx, [...ids.values()], listed);
}

/** Their parents must be stored already. */
export const saveChannels = (tx: Tx, spaceId: string, incoming: IncomingChannel[]) =>
  upsertChannels(
    tx,
    incoming.map((channel) => ({ ...channel, spaceId })),
  );

/**
 * Takes the full list that a new session brings, so it also notices spaces that the bot left meanwhile, `among` those
 * that the session would list. Another bot than the last one was never in those, so its absence erases nothing.
 */
export async function syncAllSpaces(
  tx: Tx,
  platform: string,
  listed: SessionSpace[],
  { isSameBot, among }: { isSameBot: boolean; among?: SQL },
) {
  // Anyone can invite a public bot, so only the spaces that the owner brought along are trusted.
  const status: Space["status"] = isSameBot ? "pending" : "accepted";
  for (let start = 0; start < listed.length; start += SPACES_AT_ONCE) {
    const some = listed.slice(start, start + SPACES_AT_ONCE);
    const present = some.filter((space): space is IncomingSpace => !("unavailable" in space));
    const away = some.filter((space) => "unavailable" in space);
    if (present.length > 0) await syncSpaces(tx, platform, present, status);
    if (away.length === 0) continue;
    await tx
      .insert(spaces)
      .values(away.map(({ id }) => ({ platform, platformId: id, name: "Unavailable server", status })))
      .onConflictDoUpdate({ target: [spaces.platform, spaces.platformId], set: { eraseAt: null } });
  }
  const ids = listed.map((space) => space.id);
  await tx
    .update(spaces)
    .set(isSameBot ? removed() : { leftAt: new Date() })
    .where(
      and(eq(spaces.platform, platform), among, isNull(spaces.leftAt), notInArray(spaces.platformId, ids)),
    );
}

export async function markSpaceLeft(db: Queryable, platform: string, platformId: string) {
  await db.update(spaces).set(removed()).where(onPlatform(platform, platformId));
}

export async function forgetMember(db: Queryable, platform: string, spaceId: string, userId: string) {
  const space = db.select({ id: spaces.id }).from(spaces).where(onPlatform(platform, spaceId));
  const person = db
    .select({ id: identities.personId })
    .from(identities)
    .where(and(eq(identities.platform, platform), eq(identities.platformId, userId)));
  const theirs = (table: typeof memberships | typeof standings) =>
    and(inArray(table.spaceId, space), inArray(table.personId, person));
  await db.delete(standings).where(theirs(standings));
  await db.delete(memberships).where(and(theirs(memberships), not(IS_GRANT)));
  // A role from the owner does not rest on the platform, so it stays, and the reminders with it.
  const granted = await db
    .update(memberships)
    .set({ roleIds: [], rolesSeenAt: null, presence: null })
    .where(theirs(memberships))
    .returning();
  if (granted.length > 0 || (await db.$count(installation, inArray(installation.ownerId, person))) > 0)
    return;
  await endReminders(db, space, person);
}
