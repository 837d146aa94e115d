import type postgres from "postgres";
import type { PendingQuery, Row, Sql } from "postgres";

const SLOW_MS = 50;
const LEAST_AGE_MS = 10_000;

/**
 * Runs one query text under a plan that each connection keeps. A plan that was made for a small table can be ruinous
 * once the table has grown, and Postgres only drops it at the next `analyze`. So a slow run gives the text a new
 * number, which has it planned afresh.
 */
export function keptPlan(text: string) {
  let [numbered, plans, plannedAt] = [text, 0, performance.now()];

  return async <Result>(
    client: Sql,
    params: unknown[],
    read: (query: PendingQuery<Row[]>) => PromiseLike<Result>,
  ) => {
    const startedAt = performance.now();
    const options = { prepare: true, simple: false };
    const result = await read(client.unsafe(numbered, params as postgres.ParameterOrJSON<never>[], options));
    const now = performance.now();
    if (now - startedAt > SLOW_MS && now - plannedAt > LEAST_AGE_MS)
      [numbered, plannedAt] = [`${text} /* ${++plans} */`, now];
    return result;
  };
}
