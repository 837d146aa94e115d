import { createAlarm } from "../alarm.ts";
import { type Platform, PlatformError } from "../runs/platform.ts";
import type { ShardPlan } from "../runs/platform-shards.ts";
import type { Services } from "../services.ts";

const EVERY_MS = 60 * 60_000;
const RETRY_MS = 30_000;

/**
 * Asks how many shards the bot should have: at the start, every hour, and when a shard was refused. `onAnswer` gets
 * undefined for a failure, which is not reported here, as the connection meets it too.
 */
export async function followPlan(
  { events }: Services,
  { id, sharding }: Platform,
  token: string,
  onAnswer: (plan: ShardPlan | undefined) => void,
  signal: AbortSignal,
) {
  if (!sharding) return onAnswer({ count: 1, concurrency: 1 });
  const alarm = createAlarm();
  const unsubscribe = events.subscribe(`bot:${id}:plan`, alarm.ring);
  while (!signal.aborted) {
    let waitMs = EVERY_MS;
    try {
      onAnswer(await sharding.plan(token, signal));
    } catch (error) {
      onAnswer(undefined);
      if (error instanceof PlatformError)
        waitMs = error.retryable ? (error.retryAfterMs ?? RETRY_MS) : Infinity;
    }
    await alarm.wait(waitMs, signal);
  }
  unsubscribe();
}
