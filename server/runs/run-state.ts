import { and, eq, sql } from "drizzle-orm";
import type { PgUpdateSetSource } from "drizzle-orm/pg-core";
import type { Tx } from "../../db/database.ts";
import { approvals, runs, toolCalls } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";
import { appendToTape } from "./tape.ts";

export type Run = typeof runs.$inferSelect;
export type RunState = Run["state"];

/** A run in progress may start again, which is how it survives a crash. After an approval it queues again. */
const MOVES: Record<RunState, RunState[]> = {
  accepted: ["in_progress", "failed", "cancelled"],
  in_progress: ["in_progress", "pending_approval", "done", "failed", "cancelled"],
  pending_approval: ["accepted", "failed", "cancelled"],
  done: [],
  failed: [],
  cancelled: [],
};

export class IllegalMoveError extends Error {
  override readonly name = "IllegalMoveError";
}

export function assertMove(from: RunState, to: RunState) {
  if (!MOVES[from].includes(to)) throw new IllegalMoveError(`A run cannot go from ${from} to ${to}.`);
}

export type RunOutcome = Partial<Pick<Run, "reason" | "notice" | "retryAt" | "usage" | "modelName">>;

/**
 * The only way that a run changes state. It returns undefined when the stored run is no longer the one that the
 * caller read: someone else stopped it, or started it again, and theirs is the move that counts.
 */
export async function moveRun(services: Services, tx: Tx, run: Run, to: RunState, outcome: RunOutcome = {}) {
  assertMove(run.state, to);
  const ends = MOVES[to].length === 0;
  const changes: PgUpdateSetSource<typeof runs> = {
    ...outcome,
    ...(to === "in_progress" && { attempt: run.attempt + 1, startedAt: sql`now()` }),
    ...(to === "accepted" && { resumes: run.resumes + 1 }),
    ...(ends && { endedAt: sql`now()`, clientRequest: null }),
  };
  const [moved] = await tx
    .update(runs)
    .set({ ...changes, state: to })
    .where(and(eq(runs.id, run.id), eq(runs.state, run.state), eq(runs.attempt, run.attempt)))
    .returning();
  if (!moved) return undefined;
  await appendToTape(services, tx, moved, [{ type: "state", data: { state: to } }]);
  // The tape has the calls. These rows were only for going on from.
  if (ends && run.attempt > 0) await tx.delete(toolCalls).where(eq(toolCalls.runId, run.id));
  if (ends && run.state === "pending_approval") {
    await tx
      .update(approvals)
      .set({ state: "withdrawn", cardTries: 0 })
      .where(and(eq(approvals.runId, run.id), eq(approvals.state, "pending")));
  }
  // A run that waits after its first attempt may have no job left, and its buttons and text still have to be dealt with.
  if (ends && run.attempt > 0 && run.state !== "in_progress")
    await services.queue.enqueue(tx, run.conversationId);
  if (ends) services.activity.emit("run", moved);
  return moved;
}
