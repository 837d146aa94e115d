import { and, eq, notInArray } from "drizzle-orm";
import { conversations, identities, memberships } from "../../db/schema/index.ts";
import { hasRole, lowestRole, type Role } from "../accounts/actor.ts";
import type { RunSetting } from "../runs/load-run-setting.ts";
import type { Services } from "../services.ts";
import { askPlatform } from "../staff/ask-platform.ts";
import { hasGrant } from "../staff/grants.ts";
import { platformRole } from "../staff/platform-role.ts";
import type { Rank } from "./tool.ts";

/** Whether the person who asked for a reply holds a role at this moment. It throws if their platform cannot say. */
export async function holdsRank(
  services: Services,
  {
    run: { personId, spaceId, conversationId, keyRole },
    cascade: { space, values },
  }: Pick<RunSetting, "run" | "cascade">,
  rank: Rank,
  signal: AbortSignal,
) {
  const { db, home } = services;
  const platformIds = services.platforms.all.map(({ platform }) => platform.id);
  if (keyRole && (rank === "owner" || lowestRole(keyRole, rank) !== rank)) return false;
  if (rank === "member") return true;
  // The owner's rights need the owner's password, so a platform's account that is linked with theirs has none.
  const isOffPlatform = and(
    eq(conversations.id, conversationId),
    notInArray(conversations.platform, platformIds),
  );
  if (personId === home.ownerId && (await db.$count(conversations, isOffPlatform)) > 0) return true;
  if (rank === "owner" || !personId || !space) return false;
  const suffices = (role: Role) =>
    hasRole({ personId, via: "session", isOwner: false, roles: new Map([[spaceId, role]]) }, spaceId, rank);

  const [granted] = await db
    .select()
    .from(memberships)
    .where(and(eq(memberships.spaceId, spaceId), eq(memberships.personId, personId)));
  const [identity] = await db
    .select()
    .from(identities)
    .where(and(eq(identities.personId, personId), eq(identities.platform, space.platform ?? "")));
  if (!identity) return granted !== undefined && suffices(granted.role);
  if (granted && suffices(granted.role) && (await hasGrant(db, spaceId, personId))) return true;
  const member = await askPlatform(services, space, signal, (client, id, inTime) =>
    client.member(id, identity.platformId, inTime),
  );
  return Boolean(member && suffices(platformRole(member, values.moderatorRoles, granted?.role)));
}
