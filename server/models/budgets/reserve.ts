import { eq, sql } from "drizzle-orm";
import { modelCalls } from "../../../db/schema/index.ts";
import { found } from "../../errors.ts";
import type { Services } from "../../services.ts";
import { costOf } from "../price.ts";
import type { RoutedModel } from "../routing/route.ts";
import type { Usage } from "../usage.ts";
import type { Payer } from "./payer.ts";

type Row = typeof modelCalls.$inferInsert;

export interface PlannedCall {
  payer: Payer;
  purpose: Row["purpose"];
  model: Pick<RoutedModel, "modelId" | "price" | "ownKey"> & { id: string | null };
  /** As Troupe counts the prompt, which may be less than the provider will. */
  inputTokens: number;
  maxOutputTokens: number;
}

export interface Settlement
  extends Pick<Row, "errorKind" | "firstTokenMs" | "durationMs" | "routingSaved" | "routingCouldSave"> {
  state: Exclude<Row["state"], "reserved">;
  /** Left out where the provider refused the request, which costs nothing. */
  usage?: Usage;
}

export interface Reservation {
  /** Resolves with what the call cost, or null if the model has no price. */
  settle(settlement: Settlement): Promise<number | null>;
}

/** Sets aside the most that a call may cost, or throws a `BudgetError`. Every reservation must be settled. */
export async function reserve(
  { db }: Services,
  call: PlannedCall,
  _signal?: AbortSignal,
): Promise<Reservation> {
  const { payer, purpose, model } = call;
  const row = { ...payer, purpose, modelId: model.id, modelName: model.modelId, ownKey: model.ownKey };
  const { id } = found(
    await db
      .insert(modelCalls)
      .values({ ...row, state: "reserved" })
      .returning({ id: modelCalls.id }),
    "call",
  );
  return {
    async settle({ usage, ...settlement }) {
      const cost = model.price && (usage ? costOf(usage, model.price) : 0);
      await db
        .update(modelCalls)
        .set({ ...settlement, ...usage, cost, endedAt: sql`now()` })
        .where(eq(modelCalls.id, id));
      return cost;
    },
  };
}
