import { Param, Placeholder, SQL, type SQLWrapper, sql } from "drizzle-orm";
import { PgDialect } from "drizzle-orm/pg-core";
import { drizzle } from "drizzle-orm/postgres-js";
import { send } from "./batching.ts";
import { clientOf } from "./client-of.ts";
import type { Db, Queryable } from "./database.ts";
import { rowReader, type Selection } from "./row-reader.ts";

type Slot<Value> = Value extends boolean | null | undefined | SQL ? Value : Placeholder;

/** An id, or its placeholder: for a condition that statements and ordinary queries share. */
export type Id = string | Placeholder;

/** What a statement is built from. A placeholder stands for each value that may differ between its calls. */
export type Slots<Input> = { [Key in keyof Input]: Slot<Input[Key]> };

interface Builder<Result> {
  getSQL(): SQL;
  prepare(name: string): { execute(): Promise<Result> };
}

interface Compiled {
  text: string;
  params: unknown[];
  read?: (row: unknown[]) => unknown;
}

/** A condition with a list in it comes in many forms, and they must not pile up. */
const MOST_FORMS = 64;

const casing = "snake_case";
const builder = drizzle.mock({ casing });
const dialect = new PgDialect({ casing });
const rendered = new WeakMap<SQL, { sql: string; params: unknown[] }>();

/**
 * A query on the path of every reply. Drizzle takes longer to build a query, and Postgres to plan it, than it takes
 * to run, so this builds it once and has each connection keep its plan. That plan must suit every value: a query
 * whose best plan depends on its values is better left as an ordinary one.
 *
 * A boolean, null or undefined reaches `build` as it is, and may decide the query's form. So may a piece of SQL.
 */
export function statement<Input extends object, Result>(
  build: (db: Db, input: Slots<Input>) => Builder<Result>,
): (db: Queryable, input: Input) => Promise<Result> {
  return reuse((slots) => {
    const query = build(builder, slots);
    return { ...render(query.getSQL()), read: rowReader(query.prepare("") as Selection) };
  });
}

/** The same for SQL that is written out. Its rows come as the driver gives them. */
export function rawStatement<Input extends object, Row = never>(
  build: (input: Slots<Input>) => SQL,
): (db: Queryable, input: Input) => Promise<Row[]> {
  return reuse((slots) => render(build(slots)));
}

/** Constants are written into the text, or the kept plan could not use a partial index. */
function render(query: SQL) {
  const { sql: text, params } = dialect.sqlToQuery(sql`${query}`.inlineParams());
  return { text, params };
}

/** True where the column holds one of the ids. Unlike `inArray`, it has one form for lists of any length. */
export const isAnyOf = (column: SQLWrapper, ids: Placeholder) => sql`${column} = any(${ids})`;

/** Drizzle's `set` takes placeholders, though its types say otherwise. */
export const asChanges = <Changes>(slots: Slots<Changes>) => slots as Changes;

function reuse<Input extends object, Result>(compile: (slots: Slots<Input>) => Compiled) {
  const forms = new Map<string, Compiled>();

  return async (db: Queryable, input: Input) => {
    const values = new Map<string, unknown>();
    let form = "";
    for (const [name, value] of Object.entries(input)) {
      if (value instanceof SQL) {
        const piece = renderPiece(value);
        form += `${name}(${piece.sql})`;
        for (const [at, param] of piece.params.entries()) values.set(`${name}.${at + 1}`, param);
      } else if (isFixed(value)) form += `${name}=${value};`;
      else {
        form += `${name};`;
        values.set(name, value);
      }
    }

    let compiled = forms.get(form);
    if (!compiled) {
      if (forms.size >= MOST_FORMS) forms.clear();
      const slots = Object.entries(input).map(([name, value]) => [name, slotOf(name, value)]);
      compiled = compile(Object.fromEntries(slots));
      forms.set(form, compiled);
    }

    const { text, params, read } = compiled;
    const filled = params.map((param) => fill(param, values));
    const query = clientOf(db).unsafe(text, filled, { prepare: true, simple: false });
    return (read ? (await send(db, query.values())).map(read) : await send(db, query)) as Result;
  };
}

const isFixed = (value: unknown) => value === null || value === undefined || typeof value === "boolean";

function renderPiece(piece: SQL) {
  const query = rendered.get(piece) ?? dialect.sqlToQuery(piece);
  rendered.set(piece, query);
  return query;
}

function slotOf(name: string, value: unknown) {
  if (!(value instanceof SQL)) return isFixed(value) ? value : sql.placeholder(name);
  const parts = renderPiece(value).sql.split(/\$(\d+)/);
  return sql.join(parts.map((part, at) => (at % 2 ? sql.placeholder(`${name}.${part}`) : sql.raw(part))));
}

function fill(param: unknown, values: Map<string, unknown>) {
  if (param instanceof Param) return param.encoder.mapToDriverValue(values.get(param.value.name));
  const value = param instanceof Placeholder ? values.get(param.name) : param;
  return value instanceof Date ? value.toISOString() : value;
}
