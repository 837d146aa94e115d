import { and, eq, gt, isNull, lte, or, sql } from "drizzle-orm";
import { approvals } from "../../../db/schema/index.ts";
import { createAlarm } from "../../alarm.ts";
import { logFailure } from "../../log-failure.ts";
import { SOURCE_DELETED, stopRuns } from "../../runs/stop-runs.ts";
import type { Services } from "../../services.ts";
import { settleApproval } from "./settle-approval.ts";
import { UNTOLD } from "./show-cards.ts";

const EVERY_MS = 10_000;

/** Denies what nobody decided in time, and has cards that could not be posted tried again. */
export async function watchApprovals(services: Services, shutdown: AbortSignal) {
  const alarm = createAlarm();
  const unsubscribe = services.events.subscribe("approvals", alarm.ring);
  while (!shutdown.aborted) {
    await sweep(services).catch((error) => logFailure(services.log, "Watching approvals", error));
    await alarm.wait(EVERY_MS, shutdown);
  }
  unsubscribe();
}

async function sweep(services: Services) {
  const { db, queue } = services;
  const isOver = or(lte(approvals.expiresAt, sql`now()`), isNull(approvals.input));
  for (const approval of await db
    .select()
    .from(approvals)
    .where(and(eq(approvals.state, "pending"), isOver))) {
    if (approval.input === null) await stopRuns(services, { runId: approval.runId }, SOURCE_DELETED);
    else await settleApproval(services, approval, { state: "expired" });
  }
  const failed = await db
    .selectDistinct({ id: approvals.conversationId })
    .from(approvals)
    .where(and(UNTOLD, gt(approvals.cardTries, 0)));
  for (const { id } of failed) await db.transaction((tx) => queue.enqueue(tx, id));
}
