import { sql } from "drizzle-orm";
import type { Db } from "../database.ts";
import { readTables } from "./catalogue.ts";
import { type Snapshot, selectCurrent } from "./snapshot.ts";

/** It takes the triggers with it. Those that a killed process leaves do nothing, since the setting is the session's. */
export const DROP_SNAPSHOT = "drop schema if exists troupe_snapshot cascade";

const SINCE = "nullif(current_setting('troupe.snapshot_xid', true), '')::xid";

const CREATE_SNAPSHOT = `
  ${DROP_SNAPSHOT};
  create schema troupe_snapshot;
  create unlogged table troupe_snapshot.kept (name text, place tid, content text not null, primary key (name, place));
  create function troupe_snapshot.keep() returns trigger language plpgsql as $$
  begin
    if age(old.xmin) > age(${SINCE}) then
      insert into troupe_snapshot.kept values (tg_table_name, old.ctid, old::text);
    end if;
    return null;
  end $$`;

const turns = new WeakMap<Db, Promise<unknown>>();

/**
 * The embedded database has one connection, and a transaction that held it for a whole backup would stop every
 * reply. So the snapshot is read in short queries, with other work between them. A row belongs to it if a
 * transaction from before the start wrote it, and a trigger keeps each such row that is changed or deleted meanwhile.
 */
export function withEmbeddedSnapshot<Result>(db: Db, use: (snapshot: Snapshot) => Promise<Result>) {
  const turn = (turns.get(db) ?? Promise.resolve()).then(async () => {
    try {
      return await use(await begin(db));
    } finally {
      await db.execute(sql`select set_config('troupe.snapshot_xid', '', false)`);
      // On a full disk this can fail too, and must not hide the first error. The next backup or start does it.
      await db.execute(sql.raw(DROP_SNAPSHOT)).catch(() => {});
    }
  });
  turns.set(
    db,
    turn.catch(() => {}),
  );
  return turn;
}

async function begin(db: Db): Promise<Snapshot> {
  await db.execute(sql.raw(CREATE_SNAPSHOT));
  for (const { quoted } of await readTables(db)) {
    await db.execute(
      sql.raw(`create trigger troupe_snapshot after update or delete on ${quoted}
        for each row execute function troupe_snapshot.keep()`),
    );
  }
  const tables = await db.transaction(async (tx) => {
    await tx.execute(sql`select set_config('troupe.snapshot_xid', pg_current_xact_id()::xid::text, false)`);
    return readTables(tx);
  });

  return {
    db,
    tables,
    select: (table, value, place) => sql`
      ${selectCurrent(table, value, place)} and age(xmin) > (select age(${sql.raw(SINCE)}))
      union all
      select k.place, ${sql.raw(value)} from troupe_snapshot.kept k, unnest(array[k.content::${sql.raw(table.quoted)}]) r
      where k.name = ${table.name} and ${place(sql`k.place`)}`,
  };
}
