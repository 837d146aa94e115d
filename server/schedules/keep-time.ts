import { and, asc, eq, isNull, lte, min, sql } from "drizzle-orm";
import { outbox, schedules } from "../../db/schema/index.ts";
import { createAlarm } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Services } from "../services.ts";
import { fireSchedules } from "./fire-schedules.ts";
import { STANDING } from "./which-schedules.ts";

// Whatever is scheduled rings the alarm, so this only bounds the harm of a clock that was set or a machine that slept.
const LONGEST_SLEEP_MS = 30_000;
// What is due and still there is in another process's hands.
const SHORTEST_SLEEP_MS = 10;
const AFTER_FAILURE_MS = 1000;

const NOT_QUEUED = and(eq(outbox.state, "scheduled"), isNull(outbox.queuedAt));

/** Sleeps until something falls due, and gives it its job. Every process may run it. */
export async function keepTime(services: Services, shutdown: AbortSignal) {
  const alarm = createAlarm();
  const unsubscribe = services.events.subscribe("schedules", alarm.ring);
  while (!shutdown.aborted) {
    const ms = await tick(services).catch((error) => {
      logFailure(services.log, "Watching for scheduled messages", error);
      return AFTER_FAILURE_MS;
    });
    await alarm.wait(ms, shutdown);
  }
  unsubscribe();
}

/** Resolves with how long to sleep. */
async function tick(services: Services) {
  const ms = await untilNext(services);
  if (ms > 0) return Math.min(Math.ceil(ms), LONGEST_SLEEP_MS);
  await queueDue(services);
  await fireSchedules(services);
  return SHORTEST_SLEEP_MS;
}

/** By the database's clock, which every process shares. */
async function untilNext({ db }: Services) {
  const message = db
    .select({ at: min(outbox.deliverAt) })
    .from(outbox)
    .where(NOT_QUEUED);
  const schedule = db
    .select({ at: schedules.nextAt })
    .from(schedules)
    .where(STANDING)
    .orderBy(asc(schedules.nextAt))
    .limit(1);
  const [next] = await db.execute<{ ms: string | null }>(
    sql`select extract(epoch from least((${message}), (${schedule})) - now()) * 1000 as ms`,
  );
  return Number(next?.ms ?? Infinity);
}

function queueDue({ db, queue }: Services) {
  return db.transaction(async (tx) => {
    const due = await tx
      .update(outbox)
      .set({ queuedAt: sql`now()` })
      .where(and(NOT_QUEUED, lte(outbox.deliverAt, sql`now()`)))
      .returning({ conversationId: outbox.conversationId });
    for (const id of new Set(due.map(({ conversationId }) => conversationId)))
      await queue.enqueue(tx, id, "scheduled");
  });
}
