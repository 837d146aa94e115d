import { and, eq } from "drizzle-orm";
import { accounts, memberships, platformAccounts, spaces } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { isOpen } from "../spaces/find-space.ts";
import type { RolesOf } from "../staff/recheck-rights.ts";
import type { SessionClaims } from "../web-runtime.ts";
import type { Actor } from "./actor.ts";

/** Rights are read for each request, so a lost role or a changed password takes effect at once. */
export async function actorOfSession(
  { db, home }: Services,
  claims: SessionClaims,
  rolesOnPlatform: RolesOf,
): Promise<Actor | null> {
  const named = (table: typeof accounts | typeof platformAccounts) =>
    and(eq(table.id, claims.accountId), eq(table.sessionVersion, claims.version));

  const [account] = await db.select({ personId: accounts.personId }).from(accounts).where(named(accounts));
  if (!account) {
    const [visitor] = await db.select().from(platformAccounts).where(named(platformAccounts));
    if (!visitor) return null;
    return {
      personId: visitor.personId,
      via: "session",
      isOwner: false,
      roles: await rolesOnPlatform(visitor),
    };
  }

  const roles = await db
    .select({ spaceId: memberships.spaceId, role: memberships.role })
    .from(memberships)
    .innerJoin(spaces, eq(spaces.id, memberships.spaceId))
    .where(and(eq(memberships.personId, account.personId), isOpen));
  return {
    personId: account.personId,
    via: "session",
    signedInAt: claims.signedInAt,
    isOwner: account.personId === home.ownerId,
    roles: new Map(roles.map(({ spaceId, role }) => [spaceId, role])),
  };
}
