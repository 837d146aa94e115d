import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { shareClient } from "../client.ts";
import type { Database } from "../database.ts";
import { countMigrations, migrate } from "../migrate.ts";
import { backUp } from "./back-up.ts";
import { createWhole } from "./create-whole.ts";
import { lockFolder } from "./lock-folder.ts";
import { type Engine, type EngineEvents, startEngine } from "./start-engine.ts";

const VACUUM_INTERVAL_MS = 10 * 60_000;

export async function openEmbedded(
  dataDir: string,
  migrationsFolder: string,
  onFailure?: EngineEvents["onFailure"],
): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  const channels = new EventEmitter().setMaxListeners(0);
  const onNotify = (channel: string, payload: string) => channels.emit(`notify:${channel}`, payload);

  const engine = await startMigrated(dataDir, migrationsFolder, { onNotify, onFailure }).catch((error) => {
    unlock();
    throw error;
  });
  const { sql } = engine;

  // PGlite has no autovacuum. A round that fails is made up for by the next.
  const vacuum = setInterval(() => sql`vacuum analyze`.catch(() => {}), VACUUM_INTERVAL_MS).unref();

  const { db, bossDb } = shareClient(sql);
  return {
    kind: "embedded",
    db,
    bossOptions: { db: bossDb, backend: "pglite" },
    async listen(channel, onPayload) {
      channels.on(`notify:${channel}`, onPayload);
      // The driver's own `listen` would open a second connection.
      await sql`listen ${sql.identifier(channel)}`;
    },
    async close() {
      clearInterval(vacuum);
      await engine.stop();
      unlock();
    },
  };
}

async function startMigrated(
  dataDir: string,
  migrationsFolder: string,
  events: EngineEvents,
): Promise<Engine> {
  const folder = join(dataDir, "database");
  if (!existsSync(folder)) {
    await createWhole(folder, async (draft) => (await startEngine(draft)).stop());
  }

  let engine = await startEngine(folder, events);
  try {
    const { applied, pending } = await countMigrations(engine.sql, migrationsFolder);
    if (pending > 0 && applied > 0) {
      await engine.stop();
      await backUp(folder, join(dataDir, "backups"), applied);
      engine = await startEngine(folder, events);
    }
    if (pending > 0) await migrate(engine.sql, migrationsFolder);
    return engine;
  } catch (error) {
    await engine.stop();
    throw error;
  }
}
