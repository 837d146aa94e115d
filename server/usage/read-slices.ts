import { and, gte, lte, type SQL, sql } from "drizzle-orm";
import type { Db, Queryable, Tx } from "../../db/database.ts";
import { usageDays } from "../../db/schema/index.ts";
import { type Cell, type Sliced, spanOf } from "./cells.ts";
import type { Ledger } from "./open-ledger.ts";
import type { Slice } from "./slice-period.ts";
import { sumCalls } from "./sum-calls.ts";
import { tallyCalls } from "./time-calls.ts";

export type Query<Row> = (db: Queryable, where: SQL | undefined, slices: Slice[]) => Promise<Sliced<Row>[]>;

/** The planner expects as many slices as there are instants, and so would sort the calls on disk to group them. */
const unsorted = <Result>(db: Db, ask: (tx: Tx) => Promise<Result>) =>
  db.transaction(async (tx) => {
    await tx.execute(sql`set local enable_sort = off`);
    return ask(tx);
  });

/** Runs a query over some slices, in as few turns as the database allows. A row's `slice` is its place among them all. */
export async function queryCalls<Row>(
  ledger: Ledger,
  slices: Slice[],
  query: Query<Row>,
  signal: AbortSignal,
) {
  const rows: Sliced<Row>[] = [];
  let first = 0;
  for (const [at, { end }] of slices.entries()) {
    if (!ledger.bySlice && slices[at + 1]?.start.getTime() === end.getTime()) continue;
    signal.throwIfAborted();
    const run = slices.slice(first, at + 1);
    const ask = (db: Queryable) => query(db, ledger.during(spanOf(run)), run);
    for (const row of await (run.length > 1 ? unsorted(ledger.db, ask) : ask(ledger.db)))
      rows.push({ ...row, slice: first + row.slice });
    first = at + 1;
  }
  return rows;
}

/** Each slice's cells: from the stored days that lie within it, and for the rest of it from the calls. */
function reader<Row extends Cell>(column: "sums" | "times", query: Query<Row>) {
  return async (ledger: Ledger, slices: Slice[], signal: AbortSignal) => {
    const { db, takes } = ledger;
    const span = spanOf(slices);
    const days = takes
      ? await db
          .select({ start: usageDays.startsAt, end: usageDays.endsAt, cells: usageDays[column] })
          .from(usageDays)
          .where(and(gte(usageDays.startsAt, span.start), lte(usageDays.endsAt, span.end)))
          .orderBy(usageDays.startsAt)
      : [];

    const gaps: (Slice & { cells: Row[] })[] = [];
    const read = slices.map(({ start, end }) => {
      const cells: Row[] = [];
      let reached = start;
      for (const day of days) {
        if (day.start < reached || day.end > end) continue;
        if (day.start > reached) gaps.push({ start: reached, end: day.start, cells });
        cells.push(...(day.cells as Row[]).filter((cell) => takes?.(cell)));
        reached = day.end;
      }
      if (reached < end) gaps.push({ start: reached, end, cells });
      return cells;
    });
    for (const row of await queryCalls(ledger, gaps, query, signal)) gaps[row.slice]?.cells.push(row);
    return read;
  };
}

export const readSums = reader("sums", sumCalls);
export const readTimes = reader("times", tallyCalls);
