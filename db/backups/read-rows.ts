import { type SQL, sql } from "drizzle-orm";
import type { Table } from "./catalogue.ts";
import type { Snapshot } from "./snapshot.ts";

const PAGES_AT_ONCE = 32;
const BATCH_BYTES = 128 * 1024;

const between = (first: string, last: string) => (tid: SQL) =>
  sql`${tid} >= ${first}::text::tid and ${tid} <= ${last}::text::tid`;

/**
 * Yields a table's rows as lines of JSON, a few at a time. It goes by their places on disk, which needs no key.
 * One page may point to many large files, so the rows are weighed before they are fetched.
 */
export async function* readRows({ db, select }: Snapshot, table: Table) {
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
    const batches = await db.execute<{ first: string; last: string }>(sql`
      select min(tid)::text as first, max(tid)::text as last
      from (select tid, sum(value) over (order by tid) / ${BATCH_BYTES}::int as batch from (${select(table, weight, span)}) weighed) summed
      group by batch order by batch`);
    for (const { first, last } of batches) {
      const rows = await db.execute<{ value: string }>(select(table, line, between(first, last)));
      yield rows.map(({ value }) => `${value}\n`).join("");
    }
  }
}
