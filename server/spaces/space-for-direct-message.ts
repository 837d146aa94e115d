import { and, desc, eq } from "drizzle-orm";
import { identities, memberships, spaces } from "../../db/schema/index.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { isOpen } from "./find-space.ts";
import { forgetMember } from "./sync-spaces.ts";

/** The accepted space where a person was last seen and still belongs. Null for a stranger. */
export async function spaceForDirectMessage(
  services: Services,
  platform: string,
  userId: string,
  signal: AbortSignal,
) {
  const candidates = await services.db
    .select({ id: spaces.id, platformId: spaces.platformId })
    .from(identities)
    .innerJoin(memberships, eq(memberships.personId, identities.personId))
    .innerJoin(spaces, and(eq(spaces.id, memberships.spaceId), eq(spaces.platform, platform)))
    .where(and(eq(identities.platform, platform), eq(identities.platformId, userId), isOpen))
    .orderBy(desc(memberships.lastSeenAt));

  for (const { id, platformId } of candidates) {
    if (!platformId || (await stillMember(services, platform, platformId, userId, signal))) return id;
    await forgetMember(services.db, platform, platformId, userId);
  }
  return null;
}

// A bot hears of departures only with a privileged intent, and never while it is offline, so it asks.
async function stillMember(
  { platforms }: Services,
  platform: string,
  spaceId: string,
  userId: string,
  signal: AbortSignal,
) {
  try {
    const client = await platforms.client(platform);
    return await client.isMember(spaceId, userId, AbortSignal.any([signal, AbortSignal.timeout(5000)]));
  } catch (error) {
    // With no answer, what we last knew stands.
    if (error instanceof PlatformError || error instanceof DOMException) return true;
    throw error;
  }
}
