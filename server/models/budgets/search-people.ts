import { and, asc, eq, inArray, or, sql } from "drizzle-orm";
import { identities, memberships, people, standings } from "../../../db/schema/index.ts";
import type { Caller, Services } from "../../services.ts";
import { requireScopeAdmin } from "../../settings/edit-settings.ts";

/** Somebody who can chat in that server, or with null, anybody. */
export const isKnownIn = ({ home }: Services, spaceId: string | null) =>
  spaceId
    ? sql`${people.id} in (
        select person_id from ${memberships} where space_id = ${spaceId}
        union select person_id from ${standings} where space_id = ${spaceId}
        union select ${home.ownerId}::uuid)`
    : undefined;

/** Whom a limit can name. Unlike a list of who may talk, it includes local accounts. */
export async function searchPeople(
  caller: Caller,
  { spaceId, search }: { spaceId: string | null; search: string },
) {
  const { db, actor } = caller;
  requireScopeAdmin(actor, { spaceId });
  const withThatId = db
    .select({ id: identities.personId })
    .from(identities)
    .where(eq(identities.platformId, search));
  const matches = or(
    sql`strpos(lower(${people.name}), lower(${search})) > 0`,
    inArray(people.id, withThatId),
  );
  return db
    .select({
      id: people.id,
      name: people.name,
      /** Names are not unique. */
      platformId: sql<
        string | null
      >`(select min(platform_id) from ${identities} where person_id = people.id)`,
    })
    .from(people)
    .where(and(isKnownIn(caller, spaceId), matches))
    .orderBy(asc(people.name))
    .limit(25);
}
