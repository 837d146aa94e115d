import { DatabaseError } from "../database-error.ts";
import { isDiskFull } from "../is-disk-full.ts";
import { beforeMigration, pruneBackups } from "./backup-folder.ts";

const KEPT = 3;

/**
 * A backup is named after the migration that it precedes, so a migration that fails at every start replaces its
 * own and does not push the older ones out. `make` gets that name, and resolves with the one that it used.
 */
export async function backUpBeforeMigration(
  folder: string,
  next: number,
  make: (name: string) => Promise<string>,
) {
  try {
    await pruneBackups(folder, await make(beforeMigration(next)), KEPT);
  } catch (cause) {
    const { code, message }: Partial<NodeJS.ErrnoException> = Object(Object(cause).cause ?? cause);
    const [why, remedy] = isDiskFull(cause)
      ? ["the disk is full", "Free some space"]
      : [code?.startsWith("E") ? code : message, "Make that folder writable"];
    throw new DatabaseError(
      "backup_failed",
      `The database has to be migrated, but could not first be backed up in ${folder} (${why}), and is unchanged. ${remedy}, or back it up yourself and set TROUPE_BACKUP_BEFORE_MIGRATION=off.`,
      { cause },
    );
  }
}
