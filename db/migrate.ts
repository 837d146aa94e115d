import { join } from "node:path";
import { readMigrationFiles } from "drizzle-orm/migrator";
import { drizzle } from "drizzle-orm/postgres-js";
import { migrate as applyMigrations } from "drizzle-orm/postgres-js/migrator";
import postgres, { type Sql } from "postgres";
import { DatabaseError } from "./database-error.ts";
import { isDiskFull } from "./is-disk-full.ts";

export const MIGRATIONS_FOLDER = join(import.meta.dirname, "migrations");

const INSUFFICIENT_PRIVILEGE = "42501";

/** Only reads. Refuses a database that has been through a migration which this version does not know. */
export async function countMigrations(sql: Sql, migrationsFolder: string) {
  const known = readMigrationFiles({ migrationsFolder }).map((migration) => migration.folderMillis);
  const [log] = await sql`select 1 where to_regclass('drizzle.__drizzle_migrations') is not null`;
  const applied = log ? await sql`select created_at from drizzle.__drizzle_migrations` : [];
  if (applied.some((row) => !known.includes(Number(row.created_at)))) {
    throw new DatabaseError(
      "too_new",
      "The database was written by a newer version of Troupe. Update Troupe, or restore a backup made by this version.",
    );
  }
  return { applied: applied.length, pending: known.length - applied.length };
}

/** Applies the pending migrations in one transaction. */
export async function migrate(sql: Sql, migrationsFolder: string): Promise<void> {
  await enablePgvector(sql);
  try {
    await applyMigrations(drizzle({ client: sql }), { migrationsFolder });
  } catch (error) {
    const cause = error instanceof Error ? error.cause : undefined;
    if (!(cause instanceof postgres.PostgresError)) throw error;
    const remedy = isDiskFull(cause)
      ? "Free some disk space, and start again."
      : cause.code === INSUFFICIENT_PRIVILEGE
        ? "Make the user in DATABASE_URL the owner of the database."
        : "Give Troupe a database of its own, or go back to the version that last ran on this one.";
    throw new DatabaseError(
      "migration_failed",
      `The database could not be migrated (${cause.message}), and its data is unchanged. ${remedy}`,
      { cause },
    );
  }
}

export async function enablePgvector(sql: Sql): Promise<void> {
  const [available] = await sql`select 1 from pg_available_extensions where name = 'vector'`;
  if (!available) {
    throw new DatabaseError(
      "no_pgvector",
      "The Postgres server lacks the pgvector extension. Install pgvector there, or unset DATABASE_URL to use the embedded database.",
    );
  }
  try {
    await sql`create extension if not exists vector`;
  } catch (cause) {
    if (!(cause instanceof postgres.PostgresError) || cause.code !== INSUFFICIENT_PRIVILEGE) throw cause;
    throw new DatabaseError(
      "no_pgvector",
      'The user in DATABASE_URL may not enable pgvector. As a superuser, run "CREATE EXTENSION vector" in that database.',
      { cause },
    );
  }
}
