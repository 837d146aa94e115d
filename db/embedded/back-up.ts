import { cp } from "node:fs/promises";
import { join } from "node:path";
import { backUpBeforeMigration } from "../backups/before-migration.ts";
import { syncFolder } from "../sync-to-disk.ts";
import { createWhole } from "./create-whole.ts";

/** Copies a stopped database. Unlike a backup file, the copy opens in the release that wrote it with no restoring. */
export function backUp(folder: string, backupsFolder: string, nextMigration: number): Promise<void> {
  return backUpBeforeMigration(backupsFolder, nextMigration, async (name) => {
    await createWhole(join(backupsFolder, name), async (draft) => {
      await cp(folder, draft, { recursive: true });
      await syncFolder(draft);
    });
    return name;
  });
}
