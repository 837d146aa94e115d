import { type SQL, type SQLWrapper, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { modelCalls as calls } from "../../db/schema/index.ts";
import { type Cell, type Sliced, sliceNumber } from "./cells.ts";
import { LISTED_PURPOSE } from "./listed-purpose.ts";
import type { Slice } from "./slice-period.ts";

/** Times are counted in bins 2% wide. Unlike percentiles, the bins of several days can be added up. */
const BINS_A_FACTOR_OF_E = 50;

type Counts<Of> = [of: Of, calls: number][] | null;

/** How many calls fell in each bin of the two times, and how many failed for each cause. */
export type Tally = { firstToken: Counts<number>; duration: Counts<number>; errors: Counts<string> };

export async function tallyCalls(
  db: Queryable,
  where: SQL | undefined,
  slices: Slice[],
): Promise<Sliced<Cell & Tally>[]> {
  // A refusal takes a moment, and would make replies look quick.
  const bin = (ms: SQLWrapper) =>
    sql`case when ${calls.state} = 'complete' and ${ms} >= 0 then (ln(${ms}::float8 + 1) * ${BINS_A_FACTOR_OF_E})::int end`;
  const counts = (name: keyof Tally) => {
    const of = sql.identifier(name);
    return sql`json_agg(json_build_array(${of}, calls)) filter (where ${of} is not null) as ${of}`;
  };
  return db.execute<Sliced<Cell & Tally> & Record<string, unknown>>(sql`
    select slice, model, purpose, "ownKey", ${counts("firstToken")}, ${counts("duration")}, ${counts("errors")}
    from (
      select *, count(*) as calls from (
        select ${sliceNumber(slices)} as slice, ${calls.modelName} as model, ${LISTED_PURPOSE} as purpose,
          ${calls.ownKey} as "ownKey", ${bin(calls.firstTokenMs)} as "firstToken", ${bin(calls.durationMs)} as duration,
          case when ${calls.state} = 'failed' then coalesce(${calls.errorKind}, 'unknown') end as errors
        from ${calls} where ${where}
      ) binned
      group by slice, model, purpose, "ownKey", grouping sets ("firstToken", duration, errors)
    ) counted
    group by 1, 2, 3, 4`);
}

function merge<Of>(lists: Counts<Of>[]) {
  const merged = new Map<Of, number>();
  for (const list of lists)
    for (const [of, calls] of list ?? []) merged.set(of, (merged.get(of) ?? 0) + calls);
  return [...merged];
}

function percentiles(lists: Counts<number>[]) {
  const bins = merge(lists).sort(([a], [b]) => a - b);
  const all = bins.reduce((sum, [, calls]) => sum + calls, 0);
  function at(share: number) {
    let seen = 0;
    for (const [bin, calls] of bins) {
      seen += calls;
      if (seen >= all * share) return Math.round(Math.expm1(bin / BINS_A_FACTOR_OF_E));
    }
    return null;
  }
  return { median: at(0.5), p95: at(0.95) };
}

/** In milliseconds, to within 1%. Null where no call was timed. */
export const latencyOf = (tallies: Tally[]) => ({
  firstToken: percentiles(tallies.map(({ firstToken }) => firstToken)),
  duration: percentiles(tallies.map(({ duration }) => duration)),
});

export const errorsOf = (tallies: Tally[]) =>
  merge(tallies.map(({ errors }) => errors))
    .map(([kind, calls]) => ({ kind, calls }))
    .sort((a, b) => b.calls - a.calls);
