import { join } from "node:path";
import { sql } from "drizzle-orm";
import { shareClient } from "../client.ts";
import type { Tx } from "../database.ts";
import { holdServer } from "../hold-server.ts";
import { enablePgvector } from "../migrate.ts";
import { EXTENSION, makeBackupsFolder, stamp } from "./backup-folder.ts";
import { loadBackup, namesMadeBy } from "./load-backup.ts";
import { knownMigrations, lastMigration } from "./migration-log.ts";
import { hasData, type Restore, type Restored } from "./restore.ts";
import { saveBackup } from "./save-backup.ts";
import { streamBackup } from "./stream-backup.ts";

/** Backs up what is there, and then replaces it in one transaction. */
export async function restoreServer<Finished>(
  url: string,
  restore: Restore<Finished>,
): Promise<Restored<Finished>> {
  const { dataDir, migrationsFolder, replace } = restore;
  await using cleanup = new AsyncDisposableStack();
  const client = await holdServer(url, cleanup);
  const { db } = shareClient(client);
  const known = knownMigrations(migrationsFolder);
  const last = await lastMigration(db, known);
  if (last && !replace) throw hasData();
  await enablePgvector(client);

  const kept = last && join(await makeBackupsFolder(dataDir), `before-restore-${stamp()}${EXTENSION}`);
  if (kept) await saveBackup(kept, () => streamBackup({ kind: "postgres", db, migrationsFolder }));

  return await db.transaction(async (tx) => {
    // What a newer release has made cannot be told from anybody else's.
    if (last) await dropTroupe(tx, last.count > known.length ? undefined : namesMadeBy(known));
    const leftOut = await loadBackup(tx, restore);
    return { kept, leftOut, finished: await restore.finish(tx) };
  });
}

/** The schema itself stays, since pgvector is in it and may be a superuser's. */
async function dropTroupe(tx: Tx, names?: Set<unknown>) {
  await tx.execute(sql`drop schema if exists drizzle, pgboss cascade`);
  const objects = await tx.execute<{ name: string; statement: string }>(sql`
    select name, format('drop %s if exists %s cascade', type, identity) as statement from (
      select tableoid, oid, relname, relnamespace, relowner from pg_class where relkind in ('r', 'p', 'v', 'm', 'S')
      union all select tableoid, oid, proname, pronamespace, proowner from pg_proc where prokind in ('f', 'p')
      union all select tableoid, oid, typname, typnamespace, typowner from pg_type where typtype = 'e'
    ) made (catalogue, id, name, namespace, owner),
      lateral (select type, identity from pg_identify_object(catalogue, id, 0)) named
    where namespace = 'public'::regnamespace and pg_has_role(owner, 'usage')
      and not exists (select from pg_depend where classid = catalogue and objid = id and deptype in ('e', 'i', 'a'))
    order by catalogue = 'pg_proc'::regclass desc`);
  for (const { name, statement } of objects)
    if (!names || names.has(name)) await tx.execute(sql.raw(statement));
}
