import { and, eq, getTableColumns, gt, or, type SQL } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { modelCalls as calls, people, personas, spaces } from "../../db/schema/index.ts";
import { toDollars } from "../models/price.ts";
import type { Caller } from "../services.ts";
import { type Cell, csvLine } from "./csv-line.ts";
import { openLedger } from "./open-ledger.ts";
import { slicePeriod } from "./slice-period.ts";
import type { UsageFilter } from "./usage-schema.ts";

const PAGE_ROWS = 1000;

/** Without it, Excel does not read the file as UTF-8. */
const BYTE_ORDER_MARK = "\uFEFF";

const readPage = (db: Db, where: SQL | undefined) =>
  db
    .select({ ...getTableColumns(calls), server: spaces.name, persona: personas.name, person: people.name })
    .from(calls)
    .leftJoin(spaces, eq(spaces.id, calls.spaceId))
    .leftJoin(personas, eq(personas.id, calls.personaId))
    .leftJoin(people, eq(people.id, calls.personId))
    .where(where)
    .orderBy(calls.createdAt, calls.id)
    .limit(PAGE_ROWS);

type Row = Awaited<ReturnType<typeof readPage>>[number];

const money = (nanos: number | null) => (nanos === null ? null : { dollars: toDollars(nanos) });

const COLUMNS: Record<string, (row: Row) => Cell> = {
  time_utc: (row) => row.createdAt.toISOString(),
  server: (row) => row.server,
  persona: (row) => row.persona,
  person: (row) => row.person,
  model: (row) => row.modelName,
  purpose: (row) => (row.viaApi ? "api" : row.purpose),
  paid_by: (row) => (row.ownKey ? "server" : "owner"),
  outcome: (row) => row.state,
  error: (row) => row.errorKind,
  input_tokens: (row) => row.inputTokens,
  output_tokens: (row) => row.outputTokens,
  cache_read_tokens: (row) => row.cacheReadTokens,
  cache_write_tokens: (row) => row.cacheWriteTokens,
  reasoning_tokens: (row) => row.reasoningTokens,
  estimated: (row) => row.estimated,
  cost_usd: (row) => money(row.cost),
  cache_saved_usd: (row) => money(row.cacheSaved),
  routing_saved_usd: (row) => money(row.routingSaved),
  routing_could_save_usd: (row) => money(row.routingCouldSave),
  first_token_ms: (row) => row.firstTokenMs,
  duration_ms: (row) => row.durationMs,
};

/** A line for each call, oldest first. A page is read only when the one before it has been taken. */
export async function exportUsage(caller: Caller, filter: UsageFilter) {
  const { timeZone, during } = await openLedger(caller, filter);
  const { from, to, start, end } = slicePeriod(filter, timeZone, new Date());
  const cells = Object.values(COLUMNS);
  let last: Row | undefined;

  const text = new ReadableStream<string>({
    start: (stream) => stream.enqueue(BYTE_ORDER_MARK + csvLine(Object.keys(COLUMNS))),
    async pull(stream) {
      const after = last && or(gt(calls.createdAt, last.createdAt), gt(calls.id, last.id));
      const rows = await readPage(caller.db, and(during({ start: last?.createdAt ?? start, end }), after));
      last = rows.at(-1);
      stream.enqueue(rows.map((row) => csvLine(cells.map((cell) => cell(row)))).join(""));
      if (rows.length < PAGE_ROWS) stream.close();
    },
  });
  return { name: `troupe-usage-${from}-to-${to}.csv`, bytes: text.pipeThrough(new TextEncoderStream()) };
}
