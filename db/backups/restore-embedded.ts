import { existsSync } from "node:fs";
import { mkdir, rename } from "node:fs/promises";
import { basename, join } from "node:path";
import { sql } from "drizzle-orm";
import { shareClient } from "../client.ts";

import { createWhole } from "../embedded/create-whole.ts";
import { finishSwap } from "../embedded/finish-swap.ts";
import { lockFolder } from "../embedded/lock-folder.ts";
import { startEngine } from "../embedded/start-engine.ts";
import { enablePgvector } from "../migrate.ts";
import { syncFolder } from "../sync-to-disk.ts";
import { makeBackupsFolder, stamp } from "./backup-folder.ts";
import { loadBackup } from "./load-backup.ts";
import { hasData, type Restore, type Restored } from "./restore.ts";

const CHECKPOINT_BYTES = 32 * 1024 * 1024;

/** Builds a new database beside the old one, which is never opened, and then swaps the folders. */
export async function restoreEmbedded<Finished>(restore: Restore<Finished>): Promise<Restored<Finished>> {
  const { dataDir, replace } = restore;
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  using cleanup = new DisposableStack();
  cleanup.defer(lockFolder(dataDir));
  await finishSwap(dataDir);
  const folder = join(dataDir, "database");
  const replacing = existsSync(folder);
  if (replacing && !replace) throw hasData();

  const loaded = await createWhole(`${folder}.restored`, (draft) => fill(draft, restore));
  const aside = join(dataDir, `before-restore-${stamp()}`);
  if (replacing) await rename(folder, aside);
  await finishSwap(dataDir);
  return { ...loaded, kept: replacing ? await shelve(dataDir, aside) : undefined };
}

async function fill<Finished>(draft: string, restore: Restore<Finished>) {
  const engine = await startEngine(draft);
  try {
    await enablePgvector(engine.sql);
    return await shareClient(engine.sql).db.transaction(async (tx) => {
      let unsaved = 0;
      // Or its log would grow as large as the database.
      const onLoaded = async (bytes: number) => {
        unsaved += bytes;
        if (unsaved < CHECKPOINT_BYTES) return;
        unsaved = 0;
        await tx.execute(sql`checkpoint`);
      };
      const leftOut = await loadBackup(tx, { ...restore, onLoaded });
      return { leftOut, finished: await restore.finish(tx) };
    });
  } finally {
    await engine.stop();
    await syncFolder(draft);
  }
}

/** The backups may be on another disk, where it cannot be moved in one step. It stays where it is then. */
async function shelve(dataDir: string, aside: string) {
  try {
    const kept = join(await makeBackupsFolder(dataDir), basename(aside));
    await rename(aside, kept);
    return kept;
  } catch {
    return aside;
  }
}
