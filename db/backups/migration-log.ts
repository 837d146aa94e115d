import { readFileSync } from "node:fs";
import { join } from "node:path";
import { sql } from "drizzle-orm";
import { readMigrationFiles } from "drizzle-orm/migrator";
import type { Queryable, Tx } from "../database.ts";
import { DatabaseError } from "../database-error.ts";
import { exists } from "./catalogue.ts";
import type { Header } from "./format.ts";

export type Migration = ReturnType<typeof knownMigrations>[number];

export function knownMigrations(migrationsFolder: string) {
  const journal: { entries: { tag: string }[] } = JSON.parse(
    readFileSync(join(migrationsFolder, "meta/_journal.json"), "utf8"),
  );
  return readMigrationFiles({ migrationsFolder }).map(({ sql, hash, folderMillis }, index) => ({
    name: journal.entries[index]?.tag ?? String(index),
    when: folderMillis,
    hash,
    statements: sql,
  }));
}

/** Undefined where Troupe has never been. One that this release does not know is named by its number. */
export async function lastMigration(
  db: Queryable,
  known: Migration[],
): Promise<Header["migration"] | undefined> {
  if (!(await exists(db, "drizzle.__drizzle_migrations"))) return undefined;
  const [log] = await db.execute<{ count: number; last: number }>(
    sql`select count(*)::int, max(created_at)::float8 as last from drizzle.__drizzle_migrations`,
  );
  if (!log?.count) return undefined;
  const name = known.find(({ when }) => when === log.last)?.name ?? String(log.count - 1).padStart(4, "0");
  return { name, count: log.count, when: log.last };
}

export function refuseNewer({ migration }: Header, known: Migration[]) {
  if (known[migration.count - 1]?.when === migration.when) return;
  throw new DatabaseError(
    "too_new",
    `The backup was made by a newer version of Troupe, at migration ${JSON.stringify(migration.name)}, and this one ends at "${known.at(-1)?.name}". Update Troupe, and restore it then.`,
  );
}

/** What Drizzle's migrator does, which insists on a transaction of its own and on going to the end. */
export async function applyMigrations(tx: Tx, migrations: Migration[]) {
  await tx.execute(sql`create schema if not exists drizzle`);
  await tx.execute(
    sql`create table if not exists drizzle.__drizzle_migrations (id serial primary key, hash text not null, created_at bigint)`,
  );
  for (const { statements, hash, when } of migrations) {
    for (const statement of statements) await tx.execute(sql.raw(statement));
    await tx.execute(
      sql`insert into drizzle.__drizzle_migrations (hash, created_at) values (${hash}, ${when})`,
    );
  }
}
