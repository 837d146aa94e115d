import { existsSync } from "node:fs";
import { cp, mkdir, rm, stat } from "node:fs/promises";
import { join } from "node:path";
import { checkBackup } from "../../db/backups/read-backup.ts";
import { saveBackup } from "../../db/backups/save-backup.ts";
import { streamBackup } from "../../db/backups/stream-backup.ts";
import { DatabaseError } from "../../db/database-error.ts";
import { lockFolder } from "../../db/embedded/lock-folder.ts";
import { openAsItIs } from "../../db/open-as-it-is.ts";
import { TroupeError } from "../../server/errors.ts";

/** Checks all of a backup. A copy of the embedded database's folder is made into one first, and stays untouched. */
export async function openSource(path: string, dataDir: string, cleanup: AsyncDisposableStack) {
  const refuse = (why: string, cause?: unknown) => new TroupeError("invalid", `${path}: ${why}`, { cause });
  const unreadable = (cause: NodeJS.ErrnoException) => {
    if (cause.code === "ENOENT" || cause.code === "ENOTDIR") throw refuse("There is no such file.", cause);
    throw cause.code === "EACCES" ? refuse("This user may not read it.", cause) : cause;
  };
  const stats = await stat(path).catch(unreadable);
  // A pipe could not be read a second time.
  if (stats.isFile()) return { file: path, ...(await checkBackup(path).catch(unreadable)) };
  if (!existsSync(join(path, "PG_VERSION")))
    throw refuse("That is neither a backup file nor a copy of the embedded database's folder.");

  // Not in the system's temporary folder, which is often held in memory.
  const scratch = join(dataDir, "restoring");
  const clear = () => rm(scratch, { recursive: true, force: true });
  await clear();
  await mkdir(scratch, { recursive: true, mode: 0o700 });
  cleanup.defer(clear);
  // It may be a data folder's own database, which must hold still.
  const unlock = existsSync(join(path, "../lock")) ? lockFolder(join(path, "..")) : undefined;
  await cp(path, join(scratch, "database"), { recursive: true, dereference: true }).finally(unlock);

  await using opened = new AsyncDisposableStack();
  opened.defer(() => rm(join(scratch, "database"), { recursive: true }));
  const copy = await openAsItIs({ dataDir: scratch }, opened).catch((cause) => {
    if (!(cause instanceof DatabaseError && cause.code === "engine_stopped")) throw cause;
    throw refuse("That copy of the database is too damaged to open. Use another backup.", cause);
  });
  const file = join(scratch, "backup");
  const { header, rows } = await saveBackup(file, () => streamBackup(copy));
  return { file, rows, header: { ...header, madeAt: stats.mtime.toISOString() } };
}
