import { cp, readdir, rm } from "node:fs/promises";
import { join } from "node:path";
import { createWhole } from "./create-whole.ts";

const COPIES_KEPT = 3;

/**
 * Copies a stopped database. A copy is named after the migration that it precedes, so a migration that
 * fails at every start replaces its own copy and does not push the older ones out.
 */
export async function backUp(folder: string, backupsFolder: string, nextMigration: number): Promise<void> {
  const name = `before-migration-${String(nextMigration).padStart(4, "0")}`;
  await createWhole(join(backupsFolder, name), (draft) => cp(folder, draft, { recursive: true }));

  const older = (await readdir(backupsFolder))
    .filter((entry) => /^before-migration-\d+$/.test(entry) && entry !== name)
    .sort();
  for (const entry of older.slice(0, 1 - COPIES_KEPT)) {
    await rm(join(backupsFolder, entry), { recursive: true });
  }
}
