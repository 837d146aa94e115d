import { createHash, randomUUID } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import postgres from "postgres";
import type { Database } from "../../db/database.ts";
import { MIGRATIONS_FOLDER } from "../../db/migrate.ts";
import { openDatabase } from "../../db/open-database.ts";
import manifest from "../../package.json" with { type: "json" };

const TEMPLATES = join(import.meta.dirname, "../../node_modules/.cache/troupe");

/** The Postgres server that tests use instead of the embedded database, if any. */
export const TEST_SERVER_URL = process.env.TEST_DATABASE_URL || undefined;

/** A fresh, migrated database, which `close()` removes. */
export async function openTestDatabase(): Promise<Database> {
  const dataDir = await mkdtemp(join(tmpdir(), "troupe-test-"));
  const onServer = TEST_SERVER_URL ? await createServerDatabase(TEST_SERVER_URL) : undefined;
  if (!onServer) await copyMigratedDatabase(dataDir);

  const database = await openDatabase({ dataDir, databaseUrl: onServer?.url });
  return {
    ...database,
    async close() {
      await database.close();
      await onServer?.drop();
      await rm(dataDir, { recursive: true, force: true });
    },
  };
}

/** An empty database on the given server. */
export async function createServerDatabase(serverUrl: string) {
  const name = `troupe_test_${randomUUID().replaceAll("-", "")}`;
  const run = async (statement: string) => {
    const sql = postgres(serverUrl, { max: 1, onnotice: () => {} });
    await sql.unsafe(statement).finally(() => sql.end());
  };
  await run(`create database ${name}`);

  const url = new URL(serverUrl);
  url.pathname = name;
  return { url: url.href, drop: () => run(`drop database if exists ${name} with (force)`) };
}

/** Creating an embedded database takes seconds, so it is done once for each set of migrations. */
export async function copyMigratedDatabase(dataDir: string): Promise<void> {
  const inputs = [manifest.dependencies, readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER })];
  const template = join(TEMPLATES, createHash("sha256").update(JSON.stringify(inputs)).digest("hex"));

  if (!existsSync(template)) {
    await mkdir(TEMPLATES, { recursive: true });
    const draft = await mkdtemp(`${template}-`);
    await (await openDatabase({ dataDir: draft })).close();
    await rename(join(draft, "database"), template).catch((error) => {
      // Another test process may have finished the same template first.
      if (!existsSync(template)) throw error;
    });
    await rm(draft, { recursive: true });
  }
  await cp(template, join(dataDir, "database"), { recursive: true });
}
