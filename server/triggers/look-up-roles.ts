import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import type { Cascade } from "../settings/load-cascade.ts";
import { dependsOnRoles } from "./check-lists.ts";

const WAIT_MS = 5000;

export const rolesMatter = (cascade: Cascade) =>
  dependsOnRoles(cascade) || cascade.values.memberRole !== null;

/**
 * A person's roles in the space that their direct messages use, which do not come with the message. It asks the
 * platform only if a setting names a role, so call it outside a transaction. Undefined if there is no answer.
 */
export async function lookUpRoles(
  { platforms }: Services,
  cascade: Cascade,
  userId: string,
  signal: AbortSignal,
) {
  const { platform, platformId } = cascade.space ?? {};
  if (!platform || !platformId || !rolesMatter(cascade)) return [];
  try {
    const client = await platforms.client(platform);
    const member = await client.member(
      platformId,
      userId,
      AbortSignal.any([signal, AbortSignal.timeout(WAIT_MS)]),
    );
    return member?.roleIds ?? [];
  } catch (error) {
    if (error instanceof PlatformError || error instanceof DOMException) return undefined;
    throw error;
  }
}
