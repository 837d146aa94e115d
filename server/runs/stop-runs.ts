import { and, eq, isNull, sql } from "drizzle-orm";
import { runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { moveRun } from "./run-state.ts";

export const STOPPED = "It was stopped.";

/** Stop does not queue. A waiting run is cancelled here; one in progress is cut short by the worker that has its text. */
export function stopRuns(services: Services, which: { conversationId: string } | { runId: string }) {
  const chosen = "runId" in which ? eq(runs.id, which.runId) : eq(runs.conversationId, which.conversationId);
  return services.db.transaction(async (tx) => {
    const open = await tx
      .update(runs)
      .set({ stopRequestedAt: sql`now()` })
      .where(and(chosen, isNull(runs.endedAt)))
      .returning();
    for (const run of open) {
      if (run.state === "accepted") await moveRun(services, tx, run, "cancelled", { reason: STOPPED });
      else await services.events.publish(tx, `stop:${run.id}`);
    }
  });
}

/** Aborts `signal` once somebody has asked for the run to stop. Subscribe before the run is marked as started. */
export function watchForStop({ db, events }: Services, runId: string) {
  const controller = new AbortController();
  const check = async () => {
    const [run] = await db.select({ asked: runs.stopRequestedAt }).from(runs).where(eq(runs.id, runId));
    if (!run || run.asked) controller.abort();
  };
  // A failed check leaves the run going. It is repeated when the database is heard from again.
  const close = events.subscribe(`stop:${runId}`, () => check().catch(() => {}));
  return { signal: controller.signal, close };
}
