import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { modelCalls as calls } from "../../db/schema/index.ts";

/** Times are counted in bins 2% wide. Unlike percentiles, the bins of several days can be added up. */
const BINS_A_FACTOR_OF_E = 50;

export type Tally = {
  firstToken: number | null;
  duration: number | null;
  errorKind: string | null;
  calls: number;
};

/** Each row counts one bin of one of the two times, or one kind of error. */
export async function tallyCalls(db: Db, where: SQL | undefined, withEmbeddings: boolean): Promise<Tally[]> {
  // A refusal or an embedding takes a moment, and would make replies look quick.
  const timed = sql`${calls.state} = 'complete' and (${withEmbeddings} or ${calls.purpose} <> 'embedding')`;
  const bin = (ms: SQLWrapper) =>
    sql`case when ${timed} and ${ms} >= 0 then (ln(${ms}::float8 + 1) * ${BINS_A_FACTOR_OF_E})::int end`;
  return db.execute<Tally>(sql`
    select "firstToken", duration, "errorKind", count(*)::int as calls
    from (
      select ${bin(calls.firstTokenMs)} as "firstToken", ${bin(calls.durationMs)} as duration,
        case when ${calls.state} = 'failed' then coalesce(${calls.errorKind}, 'unknown') end as "errorKind"
      from ${calls} where ${where}
    ) binned
    group by grouping sets ("firstToken", duration, "errorKind")`);
}

function percentiles(tallies: Tally[], time: "firstToken" | "duration") {
  const bins = tallies
    .flatMap((tally) => (tally[time] === null ? [] : [{ bin: tally[time], calls: tally.calls }]))
    .sort((a, b) => a.bin - b.bin);
  const all = bins.reduce((sum, { calls }) => sum + calls, 0);
  function at(share: number) {
    let seen = 0;
    for (const { bin, calls } of bins) {
      seen += calls;
      if (seen >= all * share) return Math.round(Math.expm1(bin / BINS_A_FACTOR_OF_E));
    }
    return null;
  }
  return { median: at(0.5), p95: at(0.95) };
}

/** In milliseconds, to within 1%. Null where no call was timed. */
export const latencyOf = (tallies: Tally[]) => ({
  firstToken: percentiles(tallies, "firstToken"),
  duration: percentiles(tallies, "duration"),
});

export function errorsOf(tallies: Tally[]) {
  const kinds = new Map<string, number>();
  for (const { errorKind, calls } of tallies) {
    if (errorKind !== null) kinds.set(errorKind, (kinds.get(errorKind) ?? 0) + calls);
  }
  return Array.from(kinds, ([kind, calls]) => ({ kind, calls })).sort((a, b) => b.calls - a.calls);
}
