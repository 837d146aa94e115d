import { isOutage } from "../../db/is-outage.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Stored } from "../runs/inbox.ts";
import type { Services } from "../services.ts";
import type { Lease } from "./shard-rows.ts";

const RETRY_MS = 1000;
const MAX_FAILURES = 3;

type Task = () => Promise<unknown>;

export type EventOrder = ReturnType<typeof orderEvents>;

/** Tasks of one lane go in order and lanes side by side. One that runs alone waits for all of them. */
export function orderEvents({ log }: Services, platform: string, signal: AbortSignal, lease?: Lease) {
  const lanes = new Map<string, Stored>();
  let barrier = Promise.resolve(true);

  // Each task can be repeated safely, so events wait in order for as long as the database is away.
  async function persist(task: Task) {
    let failures = 0;
    do {
      // Whoever took the shard over has newer news, and fetches the messages.
      if (lease && !(await lease.stillHeld())) return false;
      try {
        await task();
        return true;
      } catch (error) {
        logFailure(log, `Storing an event from ${platform}`, error);
        if (!isOutage(error)) failures++;
        await pause(RETRY_MS, signal);
      }
    } while (failures < MAX_FAILURES && !signal.aborted);
    return false;
  }

  const drained = () => Promise.all([barrier, ...lanes.values()]);

  /** `step` must not reject. */
  function queue(key: string, step: () => Stored) {
    const lane: Stored = Promise.all([barrier, lanes.get(key)])
      .then(step)
      .finally(() => {
        if (lanes.get(key) === lane) lanes.delete(key);
      });
    lanes.set(key, lane);
    return lane;
  }

  return {
    persist,
    drained,
    queue,
    inLane: (key: string, task: Task) => queue(key, () => persist(task)),
    alone(task: Task) {
      barrier = drained().then(() => persist(task));
      return barrier;
    },
    /** Whether nothing has been queued to run alone since this. */
    isLast: (stored: Stored) => stored === barrier,
  };
}
