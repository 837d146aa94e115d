import { type SQL, sql } from "drizzle-orm";
import type { Table } from "./catalogue.ts";
import type { Snapshot } from "./snapshot.ts";

const PAGES_AT_ONCE = 32;
const BATCH_BYTES = 128 * 1024;
const PIECE_BYTES = 512 * 1024;

const between = (first: string, last: string) => (tid: SQL) =>
  sql`${tid} >= ${first}::text::tid and ${tid} <= ${last}::text::tid`;

/**
 * Yields a table's rows as lines of JSON, a few at a time. It goes by their places on disk, which needs no key.
 * One page may point to many large files, so the rows are weighed before they are fetched.
 */
export async function* readRows(snapshot: Snapshot, table: Table) {
  const { db, select } = snapshot;
  const { columns, pages } = table;
  const line = `to_json(array[${columns.map(({ quoted }) => `r.${quoted}::text`)}])::text`;
  // Neither function has to fetch the value.
  const weight = columns
    .map(
      ({ quoted, type }) =>
        `coalesce(${/^(text|bytea)$/.test(type) ? "octet_length" : "pg_column_size"}(r.${quoted}), 0)`,
    )
    .join(" + ");

  for (let page = 0; page < pages; page += PAGES_AT_ONCE) {
    const span = between(`(${page},0)`, `(${page + PAGES_AT_ONCE},0)`);
    const batches = await db.execute<{ first: string; last: string; large: boolean }>(sql`
      select min(tid)::text as first, max(tid)::text as last, large from (
        select tid, sum(value) over (order by tid) / ${BATCH_BYTES}::int as batch, value > ${PIECE_BYTES}::int as large
        from (${select(table, weight, span)}) weighed) summed
      group by batch, large order by min(tid)`);
    // A large row is always the first of its batch, so it is alone in its group.
    for (const { first, last, large } of batches) {
      if (large) yield* readLargeRow(snapshot, table, first);
      else {
        const rows = await db.execute<{ value: string }>(select(table, line, between(first, last)));
        yield rows.map(({ value }) => `${value}\n`).join("");
      }
    }
  }
}

/** An uploaded file comes in pieces. Whole, it would take many times its size, which the embedded engine never gives back. */
async function* readLargeRow({ db, select }: Snapshot, table: Table, place: string) {
  const read = async <Value>(value: string) =>
    (await db.execute<{ value: Value | null }>(select(table, value, between(place, place))))[0]?.value ??
    null;

  for (const [index, { quoted, type }] of table.columns.entries()) {
    yield index === 0 ? "[" : ",";
    const bytes = type === "bytea" ? await read<number>(`octet_length(r.${quoted})`) : null;
    if (bytes === null) {
      yield JSON.stringify(await read<string>(`r.${quoted}::text`));
      continue;
    }
    yield '"\\\\x';
    for (let at = 1; at <= bytes; at += PIECE_BYTES)
      yield (await read<string>(`encode(substring(r.${quoted} from ${at} for ${PIECE_BYTES}), 'hex')`)) ?? "";
    yield '"';
  }
  yield "]\n";
}
