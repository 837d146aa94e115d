import { statfs } from "node:fs/promises";
import type { Sql } from "postgres";

const ROUND_MS = 60_000;
const SWEEP_MS = 10 * 60_000;
const SMALL_BYTES = 4 * 1024 * 1024;
const LEAST_FREE_BYTES = 1024 * 1024;
const LOG_BYTES = 16 * 1024 * 1024;

/**
 * PGlite has no autovacuum and no checkpointer, so its tables and its log would only grow. Whatever it does holds
 * up every other query, so each statement here has as little to do as can be. Resolves with the function that stops it.
 */
export async function keepTidy(sql: Sql, folder: string) {
  let small = await smallTables(sql);
  let busy = false;

  async function round() {
    if (busy) return;
    busy = true;
    try {
      const { bavail, bsize } = await statfs(folder);
      // A checkpoint that finds the disk full ends the engine, and with it the page where backups can be deleted.
      if (bavail * bsize > LEAST_FREE_BYTES) await tidy(sql);
      small = await smallTables(sql);
    } finally {
      busy = false;
    }
  }

  // What fails is made up for the next time.
  const timers = [
    setInterval(() => round().catch(() => {}), ROUND_MS),
    // The counts that a round goes by are lost when the process is killed.
    setInterval(() => sql.unsafe(`vacuum ${small}`).catch(() => {}), SWEEP_MS),
  ].map((timer) => timer.unref());
  return () => timers.forEach(clearInterval);
}

async function smallTables(sql: Sql): Promise<string> {
  const [small] = await sql`
    select string_agg(relid::regclass::text, ', ') as names from pg_stat_all_tables
    where schemaname !~ '^(pg_t|troupe_snapshot|information_schema)' and pg_total_relation_size(relid) < ${SMALL_BYTES}`;
  return small?.names;
}

/** Much as autovacuum decides. New rows count too, so that no vacuum has a large part of a table to go through. */
export async function tidy(sql: Sql) {
  await sql`select pg_stat_force_next_flush()`;
  const tables = await sql`
    select relid::regclass::text as name,
      n_dead_tup > 200 + 0.1 * reltuples or n_ins_since_vacuum > 2000 as vacuum,
      n_mod_since_analyze > 50 + 0.1 * reltuples and relkind = 'r' as analyze
    from pg_stat_all_tables join pg_class on oid = relid
    where relkind in ('r', 't') and schemaname <> 'troupe_snapshot'`;
  for (const { name, vacuum, analyze } of tables) {
    if (vacuum) await sql.unsafe(`vacuum (process_toast false) ${name}`);
    if (analyze) await sql.unsafe(`analyze ${name}`);
  }
  const [long] = await sql`
    select 1 from pg_control_checkpoint() where pg_current_wal_insert_lsn() - redo_lsn > ${LOG_BYTES}`;
  if (long) await sql`checkpoint`;
}
