import { and, eq, isNotNull, or, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { identities, memberships, people, spaces } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import type { Caller, Services } from "../services.ts";
import { IS_GRANT } from "../staff/grants.ts";
import { isOpen } from "./find-space.ts";

/**
 * The spaces that a person's direct messages may use, on whichever platform they write: the one that they picked
 * first, then by when they were last seen there. `userId` is set where their place rests on the space's platform.
 */
export async function ownSpaces({ home }: Pick<Services, "home">, db: Queryable, personId: string) {
  const rows = await db
    .select({
      space: spaces,
      userId: identities.platformId,
      granted: sql<boolean | null>`${IS_GRANT}`,
      picked: sql<boolean>`${people.directSpaceId} is not distinct from ${spaces.id}`,
    })
    .from(spaces)
    .innerJoin(people, eq(people.id, personId))
    .leftJoin(memberships, and(eq(memberships.spaceId, spaces.id), eq(memberships.personId, personId)))
    .leftJoin(identities, and(eq(identities.platform, spaces.platform), eq(identities.personId, personId)))
    .where(
      and(
        isOpen,
        or(
          isNotNull(memberships.personId),
          personId === home.ownerId ? eq(spaces.id, home.spaceId) : undefined,
        ),
      ),
    )
    .orderBy(sql`${memberships.lastSeenAt} desc nulls last`, spaces.name);
  return rows
    .filter(({ space, userId, granted }) => granted || userId || !space.platform)
    .map(({ space, userId, granted, picked }) => ({ space, picked, userId: granted ? null : userId }))
    .toSorted((a, b) => Number(b.picked) - Number(a.picked));
}

/** A key is made for one server, so it neither lists its holder's others nor chooses among them. */
export function listOwnSpaces(caller: Caller) {
  if (caller.actor.via !== "session")
    throw new TroupeError("forbidden", "A key cannot do this. Sign in to the dashboard.");
  return ownSpaces(caller, caller.db, caller.actor.personId);
}

/** Null goes back to wherever they last spoke. */
export async function chooseDirectSpace(caller: Caller, { spaceId }: { spaceId: string | null }) {
  const own = await listOwnSpaces(caller);
  if (spaceId && !own.some(({ space }) => space.id === spaceId))
    throw new TroupeError("not_found", "That server is not one of yours. Say something there first.");
  await caller.db.update(people).set({ directSpaceId: spaceId }).where(eq(people.id, caller.actor.personId));
}
