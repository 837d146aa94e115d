import { eq } from "drizzle-orm";
import { isOutage } from "../../db/is-outage.ts";
import { bots } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import { type Platform, PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import { createInbox } from "./create-inbox.ts";
import { type Lease, saveState } from "./shard-rows.ts";
import { startTurns } from "./start-turns.ts";

const SHORTEST_WAIT_MS = 1000;
const LONGEST_WAIT_MS = 5 * 60_000;
const STABLE_AFTER_MS = 10 * 60_000;

interface Holding {
  platform: Platform;
  token: string;
  lease: Lease;
  concurrency(): number;
}

/** Keeps one shard connected, and its state in the database, until `signal`. It never rejects. */
export async function holdShard(
  services: Services,
  holding: Holding,
  signal: AbortSignal,
  shutdown: AbortSignal,
) {
  const { db, log } = services;
  const { platform, lease } = holding;
  let failures = 0;

  while (!signal.aborted) {
    const started = Date.now();
    try {
      await connect(services, holding, signal, shutdown);
    } catch (error) {
      if (signal.aborted) return;
      const explained = error instanceof PlatformError;
      if (explained) log.warn(error.message);
      else logFailure(log, `The ${platform.label} bot`, error);
      const problem = explained
        ? error.message
        : "The connection failed unexpectedly. Troupe's log has the cause.";
      await saveState(db, platform.id, lease, "failed", problem).catch((cause) =>
        logFailure(log, "Saving the bot's state", cause),
      );

      failures = Date.now() - started > STABLE_AFTER_MS ? 1 : failures + 1;
      await pause(waitAfter(error, failures), signal);
    }
  }
}

function waitAfter(error: unknown, failures: number) {
  const backOff = Math.min(SHORTEST_WAIT_MS * 2 ** failures, LONGEST_WAIT_MS);
  if (!(error instanceof PlatformError)) return isOutage(error) ? SHORTEST_WAIT_MS : backOff;
  // A refused token stays refused, and a platform punishes a client that keeps trying it.
  return error.retryable ? Math.max(backOff, error.retryAfterMs ?? 0) : Infinity;
}

async function connect(services: Services, holding: Holding, signal: AbortSignal, shutdown: AbortSignal) {
  const { db, events, log } = services;
  const { platform, token, lease } = holding;
  if (!(await lease.stillHeld())) return pause(Infinity, signal);
  await saveState(db, platform.id, lease, "connecting");

  // Only for the invite link and the warnings. Whether the bot can work is for the connection itself to say.
  const profile = lease.index === 0 && (await platform.inspect(token, signal).catch(() => null));
  if (profile) {
    const { name, inviteUrl, warnings = [] } = profile;
    await db.update(bots).set({ name, inviteUrl, warnings }).where(eq(bots.platform, platform.id));
  }

  const shard = platform.sharding && {
    index: lease.index,
    count: lease.count,
    ...startTurns(services, lease, platform.sharding, holding.concurrency),
    outgrown: () =>
      void events
        .publish(db, `bot:${platform.id}:plan`)
        .catch((error) => logFailure(log, "Asking for more shards", error)),
  };
  const inbox = createInbox(services, platform.id, shutdown, lease);
  await platform.listen(token, inbox, signal, shard).finally(inbox.close);
}
