import type { Db as BossDb } from "pg-boss";
import type { Row, RowList, Sql } from "postgres";

const TIMESTAMPTZ = 1184;
/** It has no parameters, and yet is one statement, which every reply waits for. */
const FETCH = /^\s*WITH\s+strict_fifo_heads\b/;
const PER_JOB = /^\s*(INSERT INTO|WITH results as \(\s*DELETE FROM) pgboss\.job/;
const SLOW_FETCH_MS = 25;
const PLAN_AFRESH_MS = 5000;

let planAfreshUntil = 0;

/** Lets pg-boss, which is written for node-postgres, run on our postgres.js client. */
export function bossAdapter(sql: Sql): BossDb {
  return {
    async executeSql(text, values = []) {
      const results =
        values.length || FETCH.test(text)
          ? [await runStatement(sql, text, values)]
          : await runScript(sql, text);
      return { rows: results.flatMap(withDates) };
    },
  };
}

/**
 * Each connection keeps the plans of the statements that every job needs. The one for fetching may have been made for a short queue,
 * and be ruinous for a long one, so after a slow fetch the next ones are planned afresh.
 */
async function runStatement(sql: Sql, text: string, values: unknown[]) {
  const isFetch = FETCH.test(text);
  const startedAt = performance.now();
  const prepare = isFetch ? startedAt > planAfreshUntil : PER_JOB.test(text);
  const rows = await sql.unsafe(text, values.map(toParameter), { prepare, simple: false });
  if (isFetch && performance.now() - startedAt > SLOW_FETCH_MS) planAfreshUntil = startedAt + PLAN_AFRESH_MS;
  return rows;
}

/** A script may hold its own BEGIN, so it keeps the connection until a failure is rolled back. */
async function runScript(sql: Sql, script: string): Promise<RowList<Row[]>[]> {
  const connection = await sql.reserve();
  try {
    const result = await connection.unsafe(script);
    // Several statements give a list of results, and one gives its rows.
    return result.length > 0 && result.every(isResult) ? result : [result];
  } catch (error) {
    await connection.unsafe("rollback").catch(() => {});
    throw error;
  } finally {
    connection.release();
  }
}

function isResult(row: Row): row is RowList<Row[]> {
  return Array.isArray(row);
}

// Drizzle turns off the client's conversion of dates and JSON, so both directions are done here.

function toParameter(value: unknown) {
  if (value === undefined || value === null) return null;
  if (value instanceof Date) return value.toISOString();
  if (Array.isArray(value)) return value;
  return typeof value === "object" ? JSON.stringify(value) : value;
}

function withDates(rows: RowList<Row[]>): Row[] {
  for (const { name, type } of rows.columns ?? []) {
    if (type !== TIMESTAMPTZ) continue;
    for (const row of rows) row[name] &&= new Date(row[name]);
  }
  return rows;
}
