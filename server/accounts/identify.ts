import { and, eq, isNull } from "drizzle-orm";
import { accounts, memberships, spaces } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import type { SessionClaims } from "../web-runtime.ts";
import type { Actor } from "./actor.ts";
import { sameSecret } from "./passwords.ts";

/** Rights are read for each request, so a lost role or a changed password takes effect at once. */
export async function actorOfSession({ db, home }: Services, claims: SessionClaims): Promise<Actor | null> {
  const [account] = await db
    .select({ personId: accounts.personId })
    .from(accounts)
    .where(and(eq(accounts.id, claims.accountId), eq(accounts.sessionVersion, claims.version)));
  if (!account) return null;

  const roles = await db
    .select({ spaceId: memberships.spaceId, role: memberships.role })
    .from(memberships)
    .innerJoin(spaces, eq(spaces.id, memberships.spaceId))
    .where(
      and(eq(memberships.personId, account.personId), eq(spaces.status, "accepted"), isNull(spaces.leftAt)),
    );
  return {
    personId: account.personId,
    via: "session",
    isOwner: account.personId === home.ownerId,
    roles: new Map(roles.map(({ spaceId, role }) => [spaceId, role])),
  };
}

export function actorOfKey({ config, home }: Services, key: string, operatorKey: string): Actor | null {
  const owner = { personId: home.ownerId, isOwner: true, roles: new Map() };
  if (sameSecret(key, operatorKey)) return { ...owner, via: "operator" };
  if (config.apiKey && sameSecret(key, config.apiKey)) return { ...owner, via: "api-key" };
  return null;
}
