import { and, eq } from "drizzle-orm";
import { memberships } from "../../db/schema/index.ts";
import { personOfIdentity } from "../accounts/person-of-identity.ts";
import { TroupeError } from "../errors.ts";
import type { Inbox } from "../runs/inbox.ts";
import { PlatformError } from "../runs/platform.ts";
import { refusedBy } from "../runs/refused-by.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { findSpace } from "../spaces/find-space.ts";
import { spaceForDirectMessage } from "../spaces/space-for-direct-message.ts";
import { platformRole } from "../staff/platform-role.ts";
import { storable } from "../text.ts";
import { findPlace, markSeen, noteRoles, openConversation } from "../triggers/find-place.ts";
import type { Invocation } from "./command.ts";

export type Call = Parameters<Inbox["command"]>[0];

const WAIT_MS = 5000;

/** Works out who gives a command and where. The role comes from the call itself, so it is never stale. */
export async function invocationOf(
  services: Services,
  platform: string,
  call: Call,
  signal: AbortSignal,
): Promise<Invocation> {
  const { db, home } = services;
  const direct = call.spaceId ? null : await asDirectMessage(services, platform, call.author.id, signal);
  const member = direct ? direct.member : call.author;
  const userName = storable(call.author.name);

  return db.transaction(async (tx) => {
    const place = direct?.place ?? (await findPlace(tx, platform, call.spaceId ?? "", call));
    if (!place)
      throw new TroupeError("not_found", "The bot does not know this channel. Check that it can see it.");
    const { spaceId } = place;
    const cascade = await loadCascade(tx, place);
    if (cascade.space?.status !== "accepted") {
      throw refusedBy(cascade.space?.status === "declined" ? "space_declined" : "space_pending");
    }

    const personId = await personOfIdentity(tx, platform, { id: call.author.id, name: userName });
    if (place.channelId) await markSeen(tx, spaceId, personId, member?.roleIds);
    else if (member) await noteRoles(tx, spaceId, personId, member.roleIds);
    const [granted] = await tx
      .select({ role: memberships.role })
      .from(memberships)
      .where(and(eq(memberships.spaceId, spaceId), eq(memberships.personId, personId)));
    const standing = member ?? { managesSpace: false, roleIds: [] };
    const roles = new Map([[spaceId, platformRole(standing, cascade.values.moderatorRoles, granted?.role)]]);
    return {
      ...services,
      actor: { personId, via: "session", isOwner: personId === home.ownerId, roles },
      conversation: await openConversation(tx, place, { platform, platformId: call.channelId, personId }),
      ...{ cascade, userName, signal, roleIds: member?.roleIds },
      mentions: call.mentions?.map((mention) => ({ ...mention, name: storable(mention.name) })),
    };
  });
}

/** A call from a direct message carries no roles. Where the platform cannot tell them, the person counts as a member. */
async function asDirectMessage(services: Services, platform: string, userId: string, signal: AbortSignal) {
  const spaceId = await spaceForDirectMessage(services, platform, userId, signal);
  if (!spaceId) throw refusedBy("stranger");
  const { platformId } = await findSpace(services.db, spaceId);
  const client = await services.platforms.client(platform);
  const member = await client
    .member(platformId ?? "", userId, AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]))
    .catch((error) => {
      if (error instanceof PlatformError || error instanceof DOMException) return null;
      throw error;
    });
  return { place: { spaceId, channelId: null }, member };
}
