import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { modelCalls } from "../../../db/schema/index.ts";
import { asChanges, type Slots, statement } from "../../../db/statement.ts";
import type { Services } from "../../services.ts";
import { costOf } from "../price.ts";
import type { Usage } from "../usage.ts";
import { holdCall } from "./hold-call.ts";
import { keepLease } from "./leases.ts";
import { isReply, type PlannedCall } from "./planned-call.ts";
import { refuseForNow } from "./refusals.ts";
import { waitForRoom } from "./wait-for-room.ts";

export type { PlannedCall };

type Row = typeof modelCalls.$inferInsert;

export interface Settlement
  extends Pick<Row, "errorKind" | "firstTokenMs" | "durationMs" | "routingSaved" | "routingCouldSave"> {
  state: Exclude<Row["state"], "reserved">;
  /** Left out where the provider refused the request, which costs nothing. */
  usage?: Usage;
}

export interface Reservation {
  /** Resolves with what the call cost, or null if the model has no price. It does not throw. */
  settle(settlement: Settlement): Promise<number | null>;
}

const NOTHING: Usage = {
  inputTokens: 0,
  outputTokens: 0,
  cacheReadTokens: 0,
  cacheWriteTokens: 0,
  reasoningTokens: 0,
  estimated: false,
};

const settleCall = statement(
  (
    db,
    {
      id,
      runId,
      answered,
      ...changes
    }: Slots<Partial<Row> & { id: string; runId: string | null; answered: boolean }>,
  ) => {
    const uncounted = sql`not exists (
      select from model_calls other where other.run_id = ${runId} and other.reply and other.state <> 'reserved'
    ) and not exists (select from runs where id = ${runId} and (state = 'failed' or superseded_at is not null))`;
    return db
      .update(modelCalls)
      .set({
        ...asChanges<Partial<Row>>(changes),
        ...{ reply: answered && uncounted, endedAt: sql`now()` },
        ...{ heldUntil: null, heldBy: null, heldRoles: null, heldPromptTokens: null, heldPromptCost: null },
      })
      .where(eq(modelCalls.id, id));
  },
);

/** Sets aside the most that a call may cost, or throws a `BudgetError`. Every reservation must be settled. */
export async function reserve(
  services: Services,
  call: PlannedCall,
  signal?: AbortSignal,
): Promise<Reservation> {
  const { db } = services;
  const id = randomUUID();
  const crowded = await holdCall(db, id, call);
  if (crowded) {
    const again = async () => (await holdCall(db, id, call)) === null;
    if (call.impatient || !(await waitForRoom(services, crowded.tallyId, again, signal)))
      throw refuseForNow(crowded);
  }
  const release = keepLease(services, id);
  let settled: Promise<number | null> | undefined;

  async function settle({ usage = NOTHING, ...settlement }: Settlement) {
    const { price } = call.model;
    const cost = price && costOf(usage, price);
    const uncached = price && costOf({ ...usage, cacheReadTokens: 0, cacheWriteTokens: 0 }, price);
    const runId = call.payer.runId ?? null;
    // A run keeps its place among the replies while it tries again, and gives it back if it fails.
    const began = usage.outputTokens > 0 && (settlement.state === "cancelled" || runId !== null);
    const answered = isReply(call) && (settlement.state === "complete" || began);
    const changes = {
      errorKind: null,
      ...settlement,
      ...usage,
      cost,
      cacheSaved: (uncached ?? 0) - (cost ?? 0),
    };
    await release(async () => void (await settleCall(db, { id, runId, answered, ...changes })));
    const { purpose, model } = call;
    const about = { id, runId, purpose, modelId: model.id, ownKey: model.ownKey };
    services.activity.emit("call", { ...about, ...settlement, usage, cost });
    return cost;
  }
  return {
    settle(settlement) {
      settled ??= settle(settlement);
      return settled;
    },
  };
}
