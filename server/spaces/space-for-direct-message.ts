import { identities } from "../../db/schema/index.ts";
import { isIdentity } from "../accounts/person-of-identity.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { ownSpaces } from "./own-spaces.ts";
import { forgetMember } from "./sync-spaces.ts";

/** The first of a person's spaces to which they still belong. It may be on another platform. Null for a stranger. */
export async function spaceForDirectMessage(
  services: Services,
  writtenOn: string,
  writerId: string,
  signal: AbortSignal,
) {
  const [identity] = await services.db.select().from(identities).where(isIdentity(writtenOn, writerId));
  if (!identity) return null;
  const { personId } = identity;

  for (const { space, userId } of await ownSpaces(services, services.db, personId)) {
    const { platform, platformId } = space;
    if (!platform || !platformId || !userId) return { space, personId };
    if (await stillMember(services, platform, platformId, userId, signal)) return { space, personId };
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
