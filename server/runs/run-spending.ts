import { and, eq, ne, sum } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { type MessageDetails, modelCalls, runs } from "../../db/schema/index.ts";
import { isAnyOf, type Slots, statement } from "../../db/statement.ts";

type Spending = Pick<MessageDetails, "usage" | "cost">;

const selectSpending = statement((db, { runIds }: Slots<{ runIds: string[] }>) =>
  db
    .select({ id: runs.id, usage: runs.usage, cost: sum(modelCalls.cost) })
    .from(runs)
    .leftJoin(modelCalls, and(eq(modelCalls.runId, runs.id), ne(modelCalls.state, "reserved")))
    .where(isAnyOf(runs.id, runIds))
    .groupBy(runs.id),
);

/** What each of these runs used, and the sum of its rows in the ledger. */
export async function spendingOf(db: Queryable, runIds: string[]): Promise<Map<string, Spending>> {
  if (runIds.length === 0) return new Map();
  const rows = await selectSpending(db, { runIds });
  return new Map(
    rows.map(({ id, usage, cost }) => [
      id,
      { ...(usage && { usage }), ...(cost !== null && { cost: Number(cost) }) },
    ]),
  );
}

/** The details with which an outbox entry joins the history. The message keeps them after its run is cleared away. */
export async function deliveredDetails(
  db: Queryable,
  { runId, details }: { runId: string | null; details: MessageDetails | null },
): Promise<MessageDetails | null> {
  if (!runId) return details;
  return { ...(await spendingOf(db, [runId])).get(runId), ...details };
}
