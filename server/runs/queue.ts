import { eq } from "drizzle-orm";
import { PgBoss } from "pg-boss";
import type { Logger } from "pino";
import { bossAdapter } from "../../db/boss-adapter.ts";
import { clientOf } from "../../db/client-of.ts";
import type { Database, Tx } from "../../db/database.ts";
import { conversations } from "../../db/schema/index.ts";
import type { Events } from "../events.ts";
import { logFailure } from "../log-failure.ts";
import { ABANDONED, PRIORITY, type Track, TURNS, type Turn } from "./jobs/turn.ts";
import { type Handle, workOnTurns } from "./jobs/work-on-turns.ts";

export type { Track };

export type Queue = ReturnType<typeof createQueue>;

/** One conversation's jobs run one at a time, and different conversations side by side. */
export function createQueue(database: Database, events: Events, log: Logger) {
  // Workers supervise when it is safe to, in `keep-jobs.ts`.
  const boss = new PgBoss({ ...database.bossOptions, schedule: false, supervise: false });
  boss.on("error", (error) => logFailure(log, "The queue", error));

  async function start() {
    await boss.start();
    await boss.createQueue(ABANDONED);
    await boss.createQueue(TURNS, {
      policy: "key_strict_fifo",
      // The least that pg-boss allows. Workers free a silent job sooner.
      heartbeatSeconds: 10,
      expireInSeconds: 2 * 60 * 60,
      retryLimit: 10,
      retryDelay: 0,
      deadLetter: ABANDONED,
    });
    // Fills pg-boss's cache of queues, which `send` would otherwise read from outside its transaction.
    await boss.getBlockedKeys(TURNS);
  }

  /** A caller that knows the conversation's space saves a query by naming it. */
  async function enqueue(tx: Tx, conversationId: string, track?: Track, spaceId?: string) {
    const id = track ? undefined : (spaceId ?? (await spaceOf(tx, conversationId)));
    const line = track
      ? { singletonKey: `${conversationId}:${track}`, priority: PRIORITY.scheduled }
      : { singletonKey: conversationId, ...(id && { group: { id } }) };
    await boss.send(TURNS, { conversationId, track }, { ...line, db: bossAdapter(clientOf(tx)) });
    await events.publish(tx, "jobs");
  }

  async function work(handle: Handle, shutdown: AbortSignal, hasRivals = () => false) {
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
    await workOnTurns({ boss, database, events, log }, handle, hasRivals, shutdown);
  }

  return { start, enqueue, work, stop: () => boss.stop({ graceful: false }) };
}

async function spaceOf(tx: Tx, conversationId: string) {
  const [conversation] = await tx
    .select({ spaceId: conversations.spaceId })
    .from(conversations)
    .where(eq(conversations.id, conversationId));
  return conversation?.spaceId;
}
