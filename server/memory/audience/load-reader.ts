import { and, eq, isNotNull, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { identities, installation, memberships, people, standings } from "../../../db/schema/index.ts";
import type { Cascade } from "../../settings/load-cascade.ts";
import { IS_GRANT } from "../../staff/grants.ts";
import type { Place } from "./places.ts";

/** One person's standing in a space, by what its platform last told. */
export interface Reader {
  /** They are in the space, with its member role if it names one. */
  isMember: boolean;
  /** The platform knows them. Anybody else has a local account, and no roles there. */
  isOnPlatform: boolean;
  canRead(place: Place): boolean;
}

export async function loadReader(
  db: Queryable,
  { space, values }: Cascade,
  personId: string,
): Promise<Reader> {
  if (!space) return { isMember: false, isOnPlatform: false, canRead: () => false };
  const here = (table: typeof standings | typeof memberships) =>
    and(eq(table.personId, people.id), eq(table.spaceId, space.id));
  const [row] = await db
    .select({
      seen: memberships,
      checked: standings,
      userId: identities.platformId,
      owns: installation.ownerId,
      granted: sql<boolean | null>`${IS_GRANT}`,
    })
    .from(people)
    .leftJoin(memberships, here(memberships))
    .leftJoin(standings, and(here(standings), isNotNull(standings.checkedAt)))
    .leftJoin(
      identities,
      and(eq(identities.personId, people.id), eq(identities.platform, space.platform ?? "")),
    )
    .leftJoin(installation, eq(installation.ownerId, people.id))
    .where(eq(people.id, personId));
  const { seen, checked, userId, owns, granted } = row ?? {};
  const isIn = Boolean(owns || (space.status === "accepted" && !space.leftAt && (seen || checked)));
  // The owner let in whoever has a local account, and the platform has no word on them.
  if (!userId)
    return { isMember: isIn, isOnPlatform: false, canRead: ({ openness }) => isIn && openness !== "closed" };

  const newest = (checked?.checkedAt ?? 0) > (seen?.rolesSeenAt ?? 0) ? checked : seen;
  const ids = [userId, ...(newest?.roleIds ?? [])];
  // Linking an identity takes nothing from what the owner gave.
  const isLetIn = Boolean(owns || granted);
  return {
    isMember: isIn && (isLetIn || !values.memberRole || ids.includes(values.memberRole.id)),
    isOnPlatform: true,
    canRead: (place) => isIn && (place.canBeReadBy(ids) || (isLetIn && place.openness !== "closed")),
  };
}
