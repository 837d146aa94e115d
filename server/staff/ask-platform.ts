import { TroupeError } from "../errors.ts";
import { type PlatformClient, PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import type { Space } from "../spaces/find-space.ts";

const PATIENCE_MS = 8000;

/** Asks the bot about a space while someone waits. Undefined for a space that has no bot in it. */
export async function askPlatform<Answer>(
  { platforms }: Services,
  space: Pick<Space, "platform" | "platformId" | "leftAt">,
  signal: AbortSignal,
  ask: (client: PlatformClient, spaceId: string, signal: AbortSignal) => Promise<Answer>,
) {
  if (!space.platform || !space.platformId || space.leftAt) return undefined;
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  try {
    const client = await platforms.client(space.platform);
    return await ask(client, space.platformId, AbortSignal.any([signal, timeout]));
  } catch (cause) {
    if (timeout.aborted) {
      const { label } = platforms.get(space.platform).platform;
      throw new TroupeError("unavailable", `${label} did not answer. Try again in a moment.`, { cause });
    }
    if (cause instanceof PlatformError) throw new TroupeError("unavailable", cause.message, { cause });
    throw cause;
  }
}
