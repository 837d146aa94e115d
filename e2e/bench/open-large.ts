import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { cp, mkdir, mkdtemp, rename, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import postgres from "postgres";
import { MIGRATIONS_FOLDER } from "../../db/migrate.ts";
import { openDatabase } from "../../db/open-database.ts";
import { createServerDatabase, TEST_SERVER_URL } from "../support/test-database.ts";
import type { Size } from "./large/plan.ts";
import { openBench } from "./open-bench.ts";
import { LARGE, seedLarge } from "./seed-large.ts";

/** Raise it when the seeded rows change, so that kept databases are not used again. */
const RECIPE = 1;

interface Copy {
  /** For `openDatabase`, or as `TROUPE_DATA_DIR` and `DATABASE_URL`. */
  where: { dataDir: string; databaseUrl?: string };
  keepAs(name: string): Promise<unknown>;
  drop(): Promise<unknown>;
}

interface Shelf {
  has(name: string): Promise<boolean>;
  /** Without a name, an empty one. */
  copy(name?: string): Promise<Copy>;
}

function onServer(url: string): Shelf {
  const run = (statement: string) => {
    const sql = postgres(url, { max: 1 });
    return sql.unsafe(statement).finally(() => sql.end());
  };
  return {
    has: async (name) => (await run(`select from pg_database where datname = '${name}'`)).length > 0,
    async copy(template) {
      const { name, url: databaseUrl, drop } = await createServerDatabase(url, template);
      const keepAs = (kept: string) => run(`alter database ${name} rename to ${kept}`);
      return { where: { dataDir: "", databaseUrl }, keepAs, drop };
    },
  };
}

function inFolder(folder: string): Shelf {
  return {
    has: async (name) => existsSync(join(folder, name)),
    async copy(name) {
      await mkdir(folder, { recursive: true });
      const dataDir = await mkdtemp(join(folder, "copy-"));
      if (name) await cp(join(folder, name), dataDir, { recursive: true });
      const keepAs = (kept: string) => rename(dataDir, join(folder, kept));
      return { where: { dataDir }, keepAs, drop: () => rm(dataDir, { recursive: true }) };
    },
  };
}

/** A name for the database after each migration, the latest first. */
function names(size: Size) {
  const hash = createHash("sha256").update(JSON.stringify([RECIPE, size.messages, size.spaces]));
  return readMigrationFiles({ migrationsFolder: MIGRATIONS_FOLDER })
    .map((migration) => hash.update(`${migration.hash}${migration.folderMillis}`).copy().digest("hex"))
    .map((digest) => `troupe_large_${digest.slice(0, 16)}`)
    .toReversed();
}

/**
 * A copy of the seeded database: on the server in `TEST_DATABASE_URL`, or else embedded. Seeding takes minutes, so
 * the original is kept, on that server or in the temporary folder, and migrated when the schema has moved on.
 */
export async function copyLarge(size: Size = LARGE, serverUrl = TEST_SERVER_URL) {
  const shelf = serverUrl ? onServer(serverUrl) : inFolder(join(tmpdir(), "troupe-large"));
  const [latest = "", ...earlier] = names(size);
  if (!(await shelf.has(latest))) {
    const there = await Promise.all(earlier.map(shelf.has));
    const older = earlier.find((_, at) => there[at]);
    const draft = await shelf.copy(older);
    try {
      await using bench = await openBench(
        await openDatabase({ ...draft.where, backupBeforeMigration: false }),
      );
      if (!older) await seedLarge(bench.services, size);
      else await bench.services.db.execute("vacuum analyze");
    } catch (error) {
      await draft.drop();
      throw error;
    }
    await draft.keepAs(latest);
  }
  const { where, drop } = await shelf.copy(latest);
  return { where, drop };
}

/** The same, opened. `close()` removes the copy. */
export async function openLarge(size: Size = LARGE, serverUrl = TEST_SERVER_URL) {
  const { where, drop } = await copyLarge(size, serverUrl);
  const database = await openDatabase(where);
  return { ...database, close: () => database.close().then(async () => void (await drop())) };
}
