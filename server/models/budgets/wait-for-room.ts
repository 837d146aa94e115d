import type { Db } from "../../../db/database.ts";
import { createAlarm } from "../../alarm.ts";
import type { Services } from "../../services.ts";
import { LEASE_MS } from "./leases.ts";

/** Longer than a lease, so that what a crash left reserved never causes a refusal. */
const PATIENCE_MS = LEASE_MS + 10_000;
/** A lease that lapses makes no sound. */
const POLL_MS = 1000;

interface Line {
  waiting: ReturnType<typeof createAlarm>[];
  movedAt: number;
}

const lines = new WeakMap<Db, Map<number, Line>>();

/**
 * Repeats `attempt` as other calls are settled, until it succeeds or the line has stood still for too long. Only the
 * first in a tally's line tries, so that a crowd is served in order and does not flood the database.
 */
export async function waitForRoom(
  { db, events }: Services,
  tallyId: number,
  attempt: () => Promise<boolean>,
  signal = new AbortController().signal,
) {
  const known = lines.get(db) ?? new Map<number, Line>();
  const line = known.get(tallyId) ?? { waiting: [], movedAt: 0 };
  lines.set(db, known.set(tallyId, line));
  const alarm = createAlarm();
  const since = Date.now();
  const isFirst = () => line.waiting[0] === alarm;
  const nudge = () => isFirst() && alarm.ring();
  const subscriptions = [events.subscribe("spending", nudge), events.subscribe("limits", nudge)];
  line.waiting.push(alarm);
  try {
    for (;;) {
      signal.throwIfAborted();
      const late = Date.now() > Math.max(since, line.movedAt) + PATIENCE_MS;
      if ((isFirst() || late) && (await attempt())) break;
      if (late) return false;
      await alarm.wait(POLL_MS, signal);
    }
    line.movedAt = Date.now();
    return true;
  } finally {
    for (const unsubscribe of subscriptions) unsubscribe();
    line.waiting.splice(line.waiting.indexOf(alarm), 1);
    line.waiting[0]?.ring();
    if (line.waiting.length === 0) known.delete(tallyId);
  }
}
