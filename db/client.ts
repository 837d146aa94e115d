import { drizzle } from "drizzle-orm/postgres-js";
import type { Options, Sql } from "postgres";
import { bossAdapter } from "./boss-adapter.ts";
import { shareFairly } from "./fair-share.ts";
import { guardTransactions } from "./guard-transactions.ts";

/** Driver options that both backends share, so that they behave alike. */
export const CLIENT_OPTIONS = {
  // Looking types up takes a second connection, which the embedded engine does not have.
  fetch_types: false,
  onnotice: () => {},
  connection: { application_name: "troupe", TimeZone: "UTC" },
} satisfies Options<Record<string, never>>;

/** Puts Drizzle and the job queue on top of one postgres.js client. */
export function shareClient(sql: Sql) {
  const client = guardTransactions(shareFairly(sql));
  return { db: drizzle({ client, casing: "snake_case" }), bossDb: bossAdapter(client) };
}
