import type { Queryable } from "../../db/database.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Shard, Sharding } from "../runs/platform-shards.ts";
import type { Services } from "../services.ts";
import type { Lease } from "./shard-rows.ts";
import { endTurns, forgetCounters, sharedCounters } from "./shared-counters.ts";

const PREFIX = "start:";
/** A turn ends when its session has begun or failed, and after this long if its process died meanwhile. */
const LONGEST_TURN_MS = 10_000;
const RETRY_MS = 1000;

/** Spaces a shard's new sessions from those of the others, in whichever process they are. */
export function startTurns(
  { db, log }: Services,
  { platform, index }: Lease,
  { startGapMs: ms }: Sharding,
  concurrency: () => number,
): Pick<Shard, "waitToStart" | "started"> {
  const counters = sharedCounters(db, platform);
  const key = () => `${PREFIX}${index % concurrency()}`;
  function report(error: unknown) {
    logFailure(log, "Taking a turn to connect", error);
    return RETRY_MS;
  }

  return {
    async waitToStart(signal) {
      for (;;) {
        signal.throwIfAborted();
        const waitMs = await counters.tryTurn(key(), { count: 1, ms: LONGEST_TURN_MS }).catch(report);
        if (waitMs === 0) return;
        await pause(Math.min(waitMs, ms), signal);
      }
    },
    started: () => void endTurns(db, platform, key(), ms).catch(report),
  };
}

/** A gateway that starts alone does not wait for its predecessor's turn. At worst it is told to try again. */
export const forgetStarts = (db: Queryable, platform: string) => forgetCounters(db, platform, PREFIX);
