import { EventEmitter } from "node:events";
import { existsSync } from "node:fs";
import { mkdir } from "node:fs/promises";
import { join } from "node:path";
import { backupsIn } from "../backups/backup-folder.ts";
import { DROP_SNAPSHOT } from "../backups/embedded-snapshot.ts";
import { shareClient } from "../client.ts";
import type { Database } from "../database.ts";
import { countMigrations, migrate } from "../migrate.ts";
import { backUp } from "./back-up.ts";
import { createWhole } from "./create-whole.ts";
import { finishSwap } from "./finish-swap.ts";
import { keepTidy } from "./keep-tidy.ts";
import { lockFolder } from "./lock-folder.ts";
import { type Engine, type EngineEvents, startEngine } from "./start-engine.ts";

export async function openEmbedded(
  dataDir: string,
  migrationsFolder: string,
  onFailure?: EngineEvents["onFailure"],
  backupBeforeMigration = true,
): Promise<Database> {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  const unlock = lockFolder(dataDir);
  const channels = new EventEmitter().setMaxListeners(0);
  const onNotify = (channel: string, payload: string) => channels.emit(`notify:${channel}`, payload);

  const events = { onNotify, onFailure };
  const engine = await startMigrated(dataDir, migrationsFolder, events, backupBeforeMigration).catch(
    (error) => {
      unlock();
      throw error;
    },
  );
  const { sql } = engine;

  const stopTidying = await keepTidy(sql, dataDir);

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
      stopTidying();
      await engine.stop();
      unlock();
    },
  };
}

async function startMigrated(
  dataDir: string,
  migrationsFolder: string,
  events: EngineEvents,
  backupBeforeMigration: boolean,
): Promise<Engine> {
  const folder = join(dataDir, "database");
  await finishSwap(dataDir);
  if (!existsSync(folder)) {
    await createWhole(folder, async (draft) => (await startEngine(draft)).stop());
  }

  let engine = await startEngine(folder, events);
  try {
    const { applied, pending } = await countMigrations(engine.sql, migrationsFolder);
    await engine.sql.unsafe(DROP_SNAPSHOT);
    if (pending > 0 && applied > 0 && backupBeforeMigration) {
      await engine.stop();
      await backUp(folder, backupsIn(dataDir), applied);
      engine = await startEngine(folder, events);
    }
    if (pending > 0) await migrate(engine.sql, migrationsFolder);
    return engine;
  } catch (error) {
    await engine.stop();
    throw error;
  }
}
