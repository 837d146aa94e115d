import postgres from "postgres";
import { backUpServer } from "./backups/back-up-server.ts";
import { shareClient } from "./client.ts";
import { connectToServer, SERVER_OPTIONS } from "./connect-to-server.ts";
import type { Database } from "./database.ts";
import { countMigrations, migrate } from "./migrate.ts";

/** With a `backupsFolder`, a database that Troupe has used is backed up there before it is migrated. */
export async function openServer(
  url: string,
  migrationsFolder: string,
  pool = 20,
  backupsFolder?: string,
): Promise<Database> {
  await migrateOnce(url, migrationsFolder, backupsFolder);

  const sql = postgres(url, { ...SERVER_OPTIONS, max: pool, idle_timeout: 60 });
  const { db, bossDb } = shareClient(sql);
  return {
    kind: "postgres",
    db,
    bossOptions: { db: bossDb },
    async listen(channel, onPayload, onReconnect) {
      // The driver also reports the first connection, at which nothing can have been missed.
      let listening = false;
      await sql.listen(channel, onPayload, () => listening && onReconnect?.());
      listening = true;
    },
    close: () => sql.end({ timeout: 5 }),
  };
}

/** Processes that start together take turns. The lock goes with the connection, however that ends. */
async function migrateOnce(url: string, migrationsFolder: string, backupsFolder?: string): Promise<void> {
  const sql = await connectToServer(url);
  try {
    await sql`select pg_advisory_lock(hashtext('troupe migrations'))`;
    const { applied, pending } = await countMigrations(sql, migrationsFolder);
    if (pending > 0 && applied > 0 && backupsFolder)
      await backUpServer(sql, backupsFolder, applied, migrationsFolder);
    if (pending > 0) await migrate(sql, migrationsFolder);
  } finally {
    await sql.end({ timeout: 5 });
  }
}
