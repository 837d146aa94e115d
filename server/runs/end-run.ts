import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox, runs } from "../../db/schema/index.ts";
import { type Slots, statement } from "../../db/statement.ts";
import type { Services } from "../services.ts";
import { type Pause, requestApproval } from "../tools/approvals/request-approval.ts";
import { dueNotice } from "./notice-due.ts";
import { keepWritten, postNothing, postReply, type Reply } from "./outbox.ts";
import { cutPaced } from "./pacing/cut-paced.ts";
import { moveRun, type Run, type RunOutcome } from "./run-state.ts";
import { STOPPED, SUPERSEDED } from "./stop-runs.ts";

export interface Ending extends RunOutcome {
  state: "done" | "failed" | "cancelled" | "pending_approval";
  /** With a pause, what has been written so far. */
  reply?: Reply;
  pause?: Pause;
  /** The people there should be told that no reply is coming. */
  tell?: boolean;
}

const lockRun = statement((db, { id }: Slots<{ id: string }>) =>
  db.select().from(runs).where(eq(runs.id, id)).for("no key update"),
);

/** Stores what became of one attempt, unless somebody else has settled the run meanwhile. */
export async function endRun(services: Services, tx: Tx, run: Run, ending: Ending): Promise<void> {
  const { state, reply, pause, tell, ...outcome } = ending;
  const [stored] = await lockRun(tx, { id: run.id });
  if (stored?.state === "cancelled" && stored.attempt === run.attempt) {
    // A deletion ended it at once. What it had cost by then is known only here.
    const { usage = stored.usage, modelName = stored.modelName } = outcome;
    await tx.update(runs).set({ usage, modelName }).where(eq(runs.id, run.id));
    return;
  }
  if (stored?.supersededAt) {
    await moveRun(services, tx, run, "cancelled", { ...outcome, reason: SUPERSEDED });
    return;
  }
  if (pause && stored?.stopRequestedAt) {
    const stopped = {
      state: "cancelled",
      reason: STOPPED,
      reply: reply && { ...reply, partial: true },
    } as const;
    return endRun(services, tx, run, { ...outcome, ...stopped });
  }

  if (!(await moveRun(services, tx, run, state, outcome))) return;
  if (pause) await requestApproval(services, tx, run, pause);
  if (run.kind === "impersonate") return;
  // The text of a paused run is only put by, in case the run is stopped.
  if (reply) await postReply(tx, run, reply, pause ? "writing" : "waiting");
  else if (!pause && !(outcome.reason === STOPPED && (await keepWritten(tx, run))))
    await postNothing(tx, run, { notice: tell ? await dueNotice(tx, run, outcome.notice) : undefined });
  // Nobody has seen any of a paced reply yet, so a stop leaves none of it.
  if (stored?.stopRequestedAt) await cutPaced(tx, eq(outbox.runId, run.id));
}
