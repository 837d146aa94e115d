import { and, eq, inArray, isNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox, runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { keepWritten } from "./outbox.ts";
import { cutPaced } from "./pacing/cut-paced.ts";
import { moveRun, type Run } from "./run-state.ts";

export const STOPPED = "It was stopped.";
export const SUPERSEDED =
  "Its person wrote again before anything was posted, so one reply answers both messages.";

export const SOURCE_DELETED = "A message that its tool call rested on was deleted.";

export function stopRuns(
  services: Services,
  which: { conversationId: string } | { runId: string },
  reason = STOPPED,
) {
  const chosen = "runId" in which ? eq(runs.id, which.runId) : eq(runs.conversationId, which.conversationId);
  return services.db.transaction((tx) => stopRunsIn(services, tx, chosen, reason));
}

/** Stop does not queue. A waiting run is cancelled here; one in progress is cut short by the worker that has its text. */
export async function stopRunsIn(services: Services, tx: Tx, chosen: SQL, reason = STOPPED) {
  const open = await tx
    .update(runs)
    .set({ stopRequestedAt: sql`now()` })
    .where(and(chosen, isNull(runs.endedAt)))
    .returning();
  await halt(services, tx, open, reason);
  await cutPaced(tx, inArray(outbox.runId, tx.select({ id: runs.id }).from(runs).where(chosen)));
}

/** Withdraws those of the runs that have posted nothing yet, in favour of a later one, and returns them. */
export async function supersedeRuns(services: Services, tx: Tx, runIds: string[]): Promise<Run[]> {
  const open = and(inArray(runs.id, runIds), isNull(runs.endedAt), isNull(runs.supersededAt));
  // A run takes this lock to post, so the next statement sees whatever it has begun to say.
  await tx.select({ id: runs.id }).from(runs).where(open).for("no key update");
  const silent = await tx
    .update(runs)
    .set({ supersededAt: sql`now()`, stopRequestedAt: sql`now()` })
    .where(and(open, sql`not exists (select from ${outbox} where ${outbox.runId} = ${runs.id})`))
    .returning();
  await halt(services, tx, silent, SUPERSEDED);
  return silent;
}

async function halt(services: Services, tx: Tx, open: Run[], reason: string) {
  for (const run of open) {
    if (run.state === "in_progress") await services.events.publish(tx, `stop:${run.id}`);
    else {
      await moveRun(services, tx, run, "cancelled", { reason });
      await keepWritten(tx, run);
    }
  }
}

export type StopWatch = ReturnType<typeof watchForStop>;

/** Aborts `signal` once somebody has asked for the run to stop, or at its deadline. Subscribe before the run is marked as started. */
export function watchForStop({ db, events }: Services, runId: string) {
  const controller = new AbortController();
  const check = async () => {
    const [run] = await db.select({ asked: runs.stopRequestedAt }).from(runs).where(eq(runs.id, runId));
    if (!run || run.asked) controller.abort();
  };
  // A failed check leaves the run going. It is repeated when the database is heard from again.
  const unsubscribe = events.subscribe(`stop:${runId}`, () => check().catch(() => {}));
  let deadline: NodeJS.Timeout | undefined;
  let why = { reason: STOPPED, tell: false };

  return {
    signal: controller.signal,
    why: () => why,
    setDeadline(seconds: number) {
      deadline = setTimeout(() => {
        if (controller.signal.aborted) return;
        why = { reason: `It ran past its time limit of ${seconds} s, which is a setting.`, tell: true };
        controller.abort();
      }, seconds * 1000);
    },
    close() {
      clearTimeout(deadline);
      unsubscribe();
    },
  };
}
