import type { Db as BossDb } from "pg-boss";
import type { Row, RowList, Sql } from "postgres";
import { keptPlan } from "./kept-plan.ts";

const TIMESTAMPTZ = 1184;
/** It has no parameters, and yet is one statement, which every reply waits for. */
const FETCH = /^\s*WITH\s+strict_fifo_heads\b/;
const MOST_PLANS = 100;

const plans = new Map<string, ReturnType<typeof keptPlan>>();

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

function runStatement(sql: Sql, text: string, values: unknown[]) {
  if (plans.size >= MOST_PLANS) plans.clear();
  const run = plans.get(text) ?? keptPlan(text);
  plans.set(text, run);
  return run(sql, values.map(toParameter), (query) => query);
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
