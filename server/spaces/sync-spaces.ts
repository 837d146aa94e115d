import { and, eq, inArray, isNull, ne, not, notInArray, sql } from "drizzle-orm";
import type { Queryable, Tx } from "../../db/database.ts";
import { channels, identities, installation, memberships, spaces, standings } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import type { IncomingChannel, IncomingSpace, SessionSpace } from "../runs/inbox.ts";
import { endReminders } from "../schedules/which-schedules.ts";
import { IS_GRANT } from "../staff/grants.ts";
import { storable } from "../text.ts";
import { onPlatform, type Space } from "./find-space.ts";

/** How long a space's data outlasts the bot's removal from it. */
export const GRACE_DAYS = 30;

export const endOfGrace = () => new Date(Date.now() + GRACE_DAYS * 86_400_000);

const removed = () => ({ leftAt: new Date(), eraseAt: endOfGrace() });

/** Brings our copy of a space in line with the platform's. `status` applies only to one that is new to us. */
export async function syncSpace(tx: Tx, platform: string, incoming: IncomingSpace, status: Space["status"]) {
  const details = {
    name: storable(incoming.name),
    description: incoming.description,
    leftAt: null,
    eraseAt: null,
  };
  const space = found(
    await tx
      .insert(spaces)
      .values({ platform, platformId: incoming.id, status, ...details })
      .onConflictDoUpdate({ target: [spaces.platform, spaces.platformId], set: details })
      .returning(),
    "server",
  );
  const { categories = [], others = [] } = Object.groupBy(incoming.channels, ({ kind }) =>
    kind === "category" ? "categories" : "others",
  );
  await saveChannels(tx, space.id, categories);
  await saveChannels(tx, space.id, others);
  const listed = incoming.channels.map((channel) => channel.id);
  await tx
    .update(channels)
    .set({ removedAt: new Date() })
    .where(
      and(
        eq(channels.spaceId, space.id),
        ne(channels.kind, "thread"),
        isNull(channels.removedAt),
        notInArray(channels.platformId, listed),
      ),
    );
}

/** Their parents must be stored already. */
export async function saveChannels(tx: Tx, spaceId: string, incoming: IncomingChannel[]) {
  if (incoming.length === 0) return;
  const rows = incoming.map(({ id, parentId, name, topic, ...details }) => ({
    ...details,
    spaceId,
    platformId: id,
    name: storable(name),
    topic: topic && storable(topic),
    parentId: sql`(select id from ${channels} where space_id = ${spaceId} and platform_id = ${parentId})`,
  }));
  await tx
    .insert(channels)
    .values(rows)
    .onConflictDoUpdate({
      target: [channels.spaceId, channels.platformId],
      set: {
        parentId: sql`excluded.parent_id`,
        kind: sql`excluded.kind`,
        name: sql`excluded.name`,
        topic: sql`excluded.topic`,
        position: sql`excluded.position`,
        restricted: sql`excluded.restricted`,
        access: sql`excluded.access`,
        followsParent: sql`excluded.follows_parent`,
        ageRestricted: sql`excluded.age_restricted`,
        wasAgeRestricted: sql`${channels.wasAgeRestricted} or ${channels.ageRestricted}`,
        removedAt: null,
      },
    });
}

/**
 * Takes the full list that a new session brings, so it also notices spaces that the bot left meanwhile. Another
 * bot than the last one was never in those, so its absence erases nothing.
 */
export async function syncAllSpaces(
  tx: Tx,
  platform: string,
  listed: SessionSpace[],
  { isSameBot }: { isSameBot: boolean },
) {
  // Anyone can invite a public bot, so only the spaces that the owner brought along are trusted.
  const status = isSameBot ? "pending" : "accepted";
  for (const space of listed) {
    if ("unavailable" in space) {
      await tx
        .insert(spaces)
        .values({ platform, platformId: space.id, name: "Unavailable server", status })
        .onConflictDoUpdate({ target: [spaces.platform, spaces.platformId], set: { eraseAt: null } });
    } else await syncSpace(tx, platform, space, status);
  }
  const ids = listed.map((space) => space.id);
  await tx
    .update(spaces)
    .set(isSameBot ? removed() : { leftAt: new Date() })
    .where(and(eq(spaces.platform, platform), isNull(spaces.leftAt), notInArray(spaces.platformId, ids)));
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
