import type { Job } from "pg-boss";
import { asTenant } from "../../../db/fair-share.ts";
import { isOutage } from "../../../db/is-outage.ts";
import { createAlarm, pause } from "../../alarm.ts";
import { loadCapacity } from "../../capacity/load-capacity.ts";
import { logFailure } from "../../log-failure.ts";
import { keepJobs } from "./keep-jobs.ts";
import { createSlots } from "./slots.ts";
import { type QueueParts, type Track, TURNS, type Turn } from "./turn.ts";

const POLL_MS = 1000;
const HESITATE_MS = 4;

/** `signal` aborts when the job must be left to another worker. */
export type Handle = (conversationId: string, track: Track | undefined, signal: AbortSignal) => Promise<void>;

/** pg-boss's own workers each poll, which is slow and costly at hundreds of conversations, so this loop fetches. */
export async function workOnTurns(
  parts: QueueParts,
  handle: Handle,
  hasRivals: () => boolean,
  shutdown: AbortSignal,
) {
  const { boss, database, events, log } = parts;
  const report = (error: unknown) => logFailure(log, "The queue", error);
  const active = new Map<Job<Turn>, AbortController>();
  const running = new Set<Promise<void>>();
  const slots = createSlots();
  const alarm = createAlarm();
  let limit = 0;
  let limitIsStale = true;
  const subscriptions = [
    events.subscribe("jobs", alarm.ring),
    events.subscribe("capacity", () => {
      limitIsStale = true;
      alarm.ring();
    }),
  ];

  /** Another worker can take it at once, without waiting for its heartbeat to lapse. */
  async function handBack(job: Job<Turn>, signal: AbortSignal) {
    while (true) {
      await pause(POLL_MS, signal);
      try {
        await boss.fail(TURNS, job);
        return await events.publish(database.db, "jobs");
      } catch (error) {
        report(error);
        if (!isOutage(error) || signal.aborted) return;
      }
    }
  }

  async function run(job: Job<Turn>) {
    const { conversationId, track } = job.data;
    const leave = new AbortController();
    const { signal } = leave;
    active.set(job, leave);
    try {
      shutdown.throwIfAborted();
      await asTenant(job.groupId ?? track, () => handle(conversationId, track, signal));
      signal.throwIfAborted();
      await boss.deleteJob(TURNS, job);
    } catch (error) {
      if (shutdown.aborted) leave.abort();
      if (!signal.aborted) logFailure(log, "A reply", error);
      await handBack(job, signal);
    }
    active.delete(job);
    slots.release(job);
    alarm.ring();
  }

  async function readLimit() {
    limitIsStale = false;
    try {
      limit = (await loadCapacity(database.db)).atOncePerWorker;
    } catch (error) {
      limitIsStale = true;
      throw error;
    }
  }

  /** Tells whether there may be more. */
  async function take() {
    if (limitIsStale) await readLimit();
    // Every worker hears of a job at once, and this lets the least busy one get there first.
    if (active.size > 0 && hasRivals()) await pause(HESITATE_MS * Math.log2(1 + active.size), shutdown);
    const wanted = slots.wanted(limit);
    if (!wanted || shutdown.aborted) return false;
    const jobs = await boss.fetch<Turn>(TURNS, wanted);
    const hasMore = slots.took(jobs, wanted);
    for (const job of jobs) {
      const work = run(job).finally(() => running.delete(work));
      running.add(work);
    }
    return hasMore;
  }

  const done = new AbortController();
  const keeping = keepJobs(parts, active, done.signal);
  shutdown.addEventListener("abort", () => {
    for (const leave of active.values()) leave.abort(shutdown.reason);
  });
  while (!shutdown.aborted) {
    const hasMore = await take().catch((error) => void report(error));
    if (!hasMore) await alarm.wait(POLL_MS, shutdown);
  }
  await Promise.all(running);
  done.abort();
  await keeping;
  for (const unsubscribe of subscriptions) unsubscribe();
}
