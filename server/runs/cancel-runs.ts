import { and, asc, eq, isNull, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { postNothing } from "./outbox.ts";
import { moveRun } from "./run-state.ts";

/** Unlike a stop, this keeps nothing: what a run has posted so far is taken back. */
export async function cancelRuns(services: Services, tx: Tx, which: SQL | undefined, reason: string) {
  const open = await tx
    .select()
    .from(runs)
    .where(and(which, isNull(runs.endedAt)))
    .orderBy(asc(runs.seq))
    .for("no key update");
  for (const run of open) {
    await tx.update(runs).set({ stopRequestedAt: sql`now()` }).where(eq(runs.id, run.id));
    await moveRun(services, tx, run, "cancelled", { reason });
    await postNothing(tx, run);
    await services.events.publish(tx, `stop:${run.id}`);
  }
  return open;
}
