import { type SQL, sql } from "drizzle-orm";
import type { Db, Queryable } from "../database.ts";
import { readTables, type Table } from "./catalogue.ts";

/** The database as it stood at one moment, however long it takes to read. */
export interface Snapshot {
  db: Queryable;
  tables: Table[];
  /** A query for `tid`, which is a row's place, and for `value` of each row `r` whose place passes the test. */
  select(table: Table, value: string, place: (tid: SQL) => SQL): SQL;
}

export const selectCurrent: Snapshot["select"] = (table, value, place) =>
  sql`select ctid as tid, ${sql.raw(value)} as value from only ${sql.raw(table.quoted)} r where ${place(sql`ctid`)}`;

/** Whatever the server's own settings are, values are written in full, and in a form that any other reads. */
export const PORTABLE_SETTINGS = sql`select set_config(name, value, true) from (values
  ('datestyle', 'ISO'), ('intervalstyle', 'postgres'), ('timezone', 'UTC'), ('extra_float_digits', '3'),
  ('bytea_output', 'hex'), ('statement_timeout', '0'), ('idle_in_transaction_session_timeout', '0')) s (name, value)`;

/** A server has connections to spare, so one holds a transaction for as long as it takes. */
export function withServerSnapshot<Result>(db: Db, use: (snapshot: Snapshot) => Promise<Result>) {
  return db.transaction(
    async (tx) => {
      await tx.execute(PORTABLE_SETTINGS);
      return use({ db: tx, tables: await readTables(tx), select: selectCurrent });
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}
