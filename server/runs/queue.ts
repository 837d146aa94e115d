import { sql } from "drizzle-orm";
import { fromDrizzle, type Job, PgBoss } from "pg-boss";
import type { Logger } from "pino";
import type { Database, Tx } from "../../db/database.ts";
import { createAlarm, pause } from "../alarm.ts";
import type { Events } from "../events.ts";
import { logFailure } from "../log-failure.ts";

const TURNS = "turns";
const ABANDONED = "abandoned-turns";
const MAX_ACTIVE = 500;
const POLL_MS = 1000;
const HEARTBEAT_MS = 2000;

/** A job names only a conversation. Its handler takes the oldest work there, so order never rests on the jobs'. */
interface Turn {
  conversationId: string;
  track?: Track;
}

/** Scheduled messages have a line of their own, so that none waits behind a reply that is being written. */
export type Track = "scheduled";

export type Queue = ReturnType<typeof createQueue>;

/** One conversation's jobs run one at a time, and different conversations side by side. */
export function createQueue(database: Database, events: Events, log: Logger) {
  const boss = new PgBoss({
    ...database.bossOptions,
    schedule: false,
    superviseIntervalSeconds: 2,
    monitorIntervalSeconds: 1,
  });
  boss.on("error", (error) => logFailure(log, "The queue", error));

  async function start() {
    await boss.start();
    await boss.createQueue(ABANDONED);
    await boss.createQueue(TURNS, {
      policy: "key_strict_fifo",
      heartbeatSeconds: 10,
      expireInSeconds: 2 * 60 * 60,
      retryLimit: 10,
      retryDelay: 0,
      deadLetter: ABANDONED,
    });
    // Fills pg-boss's cache of queues, which `send` would otherwise read from outside its transaction.
    await boss.getBlockedKeys(TURNS);
  }

  async function enqueue(tx: Tx, conversationId: string, track?: Track) {
    const singletonKey = track ? `${conversationId}:${track}` : conversationId;
    await boss.send(TURNS, { conversationId, track }, { singletonKey, db: fromDrizzle(tx, sql) });
    await events.publish(tx, "jobs");
  }

  /** pg-boss's own workers each poll, which is slow and costly at hundreds of conversations, so this loop fetches. */
  async function work(
    handle: (conversationId: string, track?: Track) => Promise<void>,
    shutdown: AbortSignal,
  ) {
    // A job that has used up its retries blocks its conversation until it is replaced.
    await boss.work<Turn, void, { includeMetadata: true }>(
      ABANDONED,
      { includeMetadata: true },
      async (jobs) => {
        for (const { sourceId, data } of jobs) {
          await database.db.transaction((tx) => enqueue(tx, data.conversationId, data.track));
          if (sourceId) await boss.deleteJob(TURNS, sourceId);
        }
      },
    );

    const active = new Map<Job<Turn>, Promise<void>>();
    const alarm = createAlarm();
    const unsubscribe = events.subscribe("jobs", alarm.ring);
    const report = (error: unknown) => logFailure(log, "The queue", error);
    const heartbeat = setInterval(() => {
      if (active.size > 0) boss.touch(TURNS, [...active.keys()]).catch(report);
    }, HEARTBEAT_MS);

    async function run(job: Job<Turn>) {
      try {
        await handle(job.data.conversationId, job.data.track);
        shutdown.throwIfAborted();
        await boss.deleteJob(TURNS, job);
      } catch (error) {
        if (!shutdown.aborted) logFailure(log, "A reply", error);
        await pause(POLL_MS, shutdown);
        // Handing it back lets the next start take it at once, without waiting for its heartbeat to lapse.
        await boss.fail(TURNS, job).catch(report);
      }
      active.delete(job);
      alarm.ring();
    }

    while (!shutdown.aborted) {
      const batchSize = MAX_ACTIVE - active.size;
      const jobs = batchSize > 0 ? await boss.fetch<Turn>(TURNS, { batchSize }).catch(report) : [];
      for (const job of jobs ?? []) active.set(job, run(job));
      await alarm.wait(POLL_MS, shutdown);
    }
    await Promise.all(active.values());
    clearInterval(heartbeat);
    unsubscribe();
  }

  return { start, enqueue, work, stop: () => boss.stop({ graceful: false }) };
}
