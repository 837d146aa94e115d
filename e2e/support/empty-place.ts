import { randomUUID } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import postgres from "postgres";
import { onTestFinished } from "vitest";
import type { Database } from "../../db/database.ts";
import { openAsItIs } from "../../db/open-as-it-is.ts";
import type { Config } from "../../server/config.ts";
import {
  copyMigratedDatabase,
  createMigratedDatabase,
  createServerDatabase,
  TEST_SERVER_URL,
} from "./test-database.ts";

type Kind = Database["kind"];

/** The key of an in-process Troupe. */
export const TEST_SECRET = "a secret for tests alone";

export const TEST_KIND: Kind = TEST_SERVER_URL ? "postgres" : "embedded";
export const BOTH_KINDS: Kind[] = TEST_SERVER_URL ? ["embedded", "postgres"] : ["embedded"];

export function scratchFolder() {
  const folder = mkdtempSync(join(tmpdir(), "troupe-place-"));
  onTestFinished(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

const configOf = (databaseUrl?: string): Config => ({
  port: 0,
  host: "127.0.0.1",
  dataDir: scratchFolder(),
  databaseUrl,
  secret: TEST_SECRET,
  embeddings: "off",
  model: {},
  discord: {},
});

/** Settings for an installation with nothing in it. On a server its user owns the database, and is no superuser. */
export async function emptyPlace(kind = TEST_KIND) {
  if (kind === "embedded") return configOf();
  const { name, url, drop } = await createServerDatabase(TEST_SERVER_URL);
  const password = randomUUID();
  const run = (on: string, statements: string) => {
    const sql = postgres(on, { max: 1 });
    return sql.unsafe(statements).finally(() => sql.end());
  };
  await run(
    url,
    `create extension vector; create role ${name} login password '${password}'; alter database ${name} owner to ${name}`,
  );
  onTestFinished(async () => {
    await drop();
    await run(TEST_SERVER_URL, `drop role ${name}`);
  });
  return configOf(Object.assign(new URL(url), { username: name, password }).href);
}

/** Settings for one whose database is migrated. */
export async function migratedPlace(kind = TEST_KIND) {
  const server = kind === "postgres" ? await createMigratedDatabase(TEST_SERVER_URL) : undefined;
  const config = configOf(server?.url);
  if (server) onTestFinished(server.drop);
  else await copyMigratedDatabase(config.dataDir);
  return config;
}

/** Looks into a database without changing it. */
export async function lookInto<Result>(config: Config, look: (db: Database["db"]) => Promise<Result>) {
  await using cleanup = new AsyncDisposableStack();
  return await look((await openAsItIs(config, cleanup)).db);
}
