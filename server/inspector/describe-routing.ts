import { asc, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { modelCalls } from "../../db/schema/index.ts";
import type { Move } from "../models/routing/next-move.ts";
import type { TapeEntry } from "../runs/tape.ts";

/** A provider's failure names addresses and accounts, which are for admins. */
export const forRole = (tape: TapeEntry[], isAdmin: boolean) =>
  isAdmin
    ? tape
    : tape.map((entry) =>
        entry.type === "failover" ? { ...entry, data: { ...entry.data, problem: "" } } : entry,
      );

export function afterFailure(move: Move) {
  switch (move.type) {
    case "retry":
      return `Asked again after ${(move.waitMs / 1000).toFixed(1)} s.`;
    case "rotate":
      return "Tried the next key.";
    case "shrink":
      return "Asked again with a shorter prompt.";
    case "leave":
      return "Gave up on it.";
  }
}

/** Why a run's model was chosen, and each request that the run made, with its cost. */
export async function describeRouting(db: Queryable, runId: string, tape: TapeEntry[]) {
  const { id, modelName, state, errorKind, cost, cacheSaved, routingSaved, routingCouldSave } = modelCalls;
  const calls = await db
    .select({ id, modelName, state, errorKind, cost, cacheSaved, routingSaved, routingCouldSave })
    .from(modelCalls)
    .where(eq(modelCalls.runId, runId))
    .orderBy(asc(modelCalls.createdAt));
  const plans = tape.flatMap((entry) => (entry.type === "route" ? entry.data : []));
  if (plans.length === 0 && calls.length === 0) return null;
  const failovers = calls.flatMap((call, at) => {
    const next = calls[at + 1];
    return call.state === "failed" && next && next.modelName !== call.modelName
      ? `${call.modelName} failed, so ${next.modelName} was asked.`
      : [];
  });
  const settled = calls.filter((call) => call.state !== "reserved");
  const sum = (key: "cost" | "cacheSaved" | "routingSaved" | "routingCouldSave") =>
    settled.reduce((total, call) => total + (call[key] ?? 0), 0);
  return {
    mode: plans[0]?.mode ?? null,
    reasons: [...new Set([...plans.flatMap(({ reasons }) => reasons), ...failovers])],
    calls: calls.map(({ id, modelName, state, errorKind, cost }) => ({
      id,
      modelName,
      state,
      errorKind,
      cost,
    })),
    /** In billionths of a dollar. Null if no call has a price. */
    cost: settled.some((call) => call.cost !== null) ? sum("cost") : null,
    cacheSaved: sum("cacheSaved"),
    routingSaved: sum("routingSaved"),
    routingCouldSave: sum("routingCouldSave"),
  };
}
