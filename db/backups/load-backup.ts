import { sql } from "drizzle-orm";
import type { Tx } from "../database.ts";
import { DatabaseError } from "../database-error.ts";
import { exists, readTables, type Table } from "./catalogue.ts";
import type { Footer, Header, TableStart } from "./format.ts";
import { applyMigrations, type Migration } from "./migration-log.ts";
import { readBackup } from "./read-backup.ts";
import { PORTABLE_SETTINGS } from "./snapshot.ts";

interface Load {
  file: string;
  header: Header;
  /** Those to end at. The backup's own is among them. */
  migrations: Migration[];
  /** Called with the size of each batch, once it is in. */
  onLoaded?: (bytes: number) => Promise<void>;
}

/**
 * Fills an empty database: migrates to where the backup was made, loads it, and migrates on. Resolves with the
 * names of what no migration accounts for, which somebody else had put beside Troupe's tables.
 */
export async function loadBackup(tx: Tx, { file, header, migrations, onLoaded }: Load) {
  await tx.execute(PORTABLE_SETTINGS);
  await applyMigrations(tx, migrations.slice(0, header.migration.count));
  const tables = await ownTables(tx, migrations);
  const leftOut: string[] = [];
  const guardAgain = await unguard(tx, tables);

  let insert: ReturnType<typeof inserter> | undefined;
  for await (const part of readBackup(file)) {
    if ("table" in part) {
      const table = tables.find(({ name }) => name === part.table);
      insert = table && inserter(table, part);
      if (!table) leftOut.push(part.table);
    } else if ("rows" in part && insert) {
      const rows = `[${part.rows.join(",")}]`;
      await tx.execute(insert(rows));
      await onLoaded?.(rows.length);
    } else if ("footer" in part) await applyFooter(tx, part.footer, tables, leftOut);
  }

  for (const { quoted } of tables) await tx.execute(sql.raw(`analyze ${quoted}`));
  await guardAgain();
  await applyMigrations(tx, migrations.slice(header.migration.count));
  return leftOut;
}

/** The names of the tables, functions and the like that these migrations make. */
export function namesMadeBy(migrations: Migration[]) {
  const made =
    /\b(?:table|function|type|view|sequence|rename to)\s+(?:if not exists\s+)?(?:"?public"?\.)?"?(\w+)/gi;
  const script = migrations.flatMap(({ statements }) => statements).join("\n");
  return new Set(script.matchAll(made).map(([, name]) => name));
}

async function ownTables(tx: Tx, migrations: Migration[]) {
  const own = namesMadeBy(migrations);
  return (await readTables(tx)).filter(({ name }) => own.has(name));
}

/**
 * The tables refer to each other in circles, and what their triggers would write is in the backup already. Only a
 * superuser may turn foreign keys off, so they are dropped, and adding them again checks every row.
 */
async function unguard(tx: Tx, tables: Table[]) {
  const keys = await tx.execute<{ table: string; name: string; definition: string }>(sql`
    select format('public.%I', relname) as table, quote_ident(conname) as name, pg_get_constraintdef(k.oid) as definition
    from pg_constraint k join pg_class c on c.oid = conrelid
    where contype = 'f' and connamespace = 'public'::regnamespace and relname in ${tables.map(({ name }) => name)}`);
  const alter = (table: string, change: string) => tx.execute(sql.raw(`alter table ${table} ${change}`));

  for (const { table, name } of keys) await alter(table, `drop constraint ${name}`);
  for (const { quoted } of tables) {
    await alter(quoted, "disable trigger user");
    // A migration may have written rows, which the backup has too.
    await tx.execute(sql.raw(`delete from ${quoted}`));
  }
  return async () => {
    for (const { table, name, definition } of keys)
      await alter(table, `add constraint ${name} ${definition}`);
    for (const { quoted } of tables) await alter(quoted, "enable trigger user");
  };
}

/** Names and types come from the database, and only values from the file. */
function inserter(table: Table, start: TableStart) {
  const columns = start.columns.map((name) => {
    const column = table.columns.find((one) => one.name === name);
    if (column) return column;
    throw new DatabaseError(
      "bad_backup",
      `The backup has a column ${JSON.stringify(name)} in ${table.name}, which no migration makes. Drop it where the backup was made, and back up again.`,
    );
  });
  const head =
    sql.raw(`insert into ${table.quoted} (${columns.map(({ quoted }) => quoted)}) overriding system value
    select ${columns.map(({ type }, index) => `(r ->> ${index})::${type}`)}`);
  return (rows: string) => sql`${head} from jsonb_array_elements(${rows}::text::jsonb) r`;
}

async function applyFooter(tx: Tx, { sequences, indexes }: Footer, tables: Table[], leftOut: string[]) {
  for (const { name, value } of sequences) {
    await tx.execute(sql`
      select setval(oid, ${value}::text::bigint) from pg_class c
      where relname = ${name} and relkind = 'S' and relnamespace = 'public'::regnamespace
        and xmin = pg_current_xact_id()::xid`);
  }
  for (const { name, definition } of indexes) {
    const [, made, on] =
      /^CREATE (?:UNIQUE )?INDEX (\w+) ON public\.(\w+) USING [^;]+$/.exec(definition) ?? [];
    if (!made || !tables.some((table) => table.name === on) || (await exists(tx, `public.${made}`))) continue;
    // Somebody's own index may need an extension that is not here.
    await tx
      .transaction((savepoint) => savepoint.execute(sql.raw(definition)))
      .catch((error) => {
        if (!String(error?.cause?.code).startsWith("42")) throw error;
        leftOut.push(name);
      });
  }
}
