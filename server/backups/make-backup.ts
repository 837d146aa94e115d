import { join } from "node:path";
import { addAbortSignal } from "node:stream";
import { EXTENSION, makeBackupsFolder, stamp } from "../../db/backups/backup-folder.ts";
import { saveBackup } from "../../db/backups/save-backup.ts";
import { streamBackup } from "../../db/backups/stream-backup.ts";
import type { Db } from "../../db/database.ts";
import { DatabaseError } from "../../db/database-error.ts";
import { DISK_FULL, isDiskFull } from "../../db/is-disk-full.ts";
import { logFailure } from "../log-failure.ts";
import type { Services } from "../services.ts";

/** A backup beside the embedded database must not be what fills its disk. */
export const SPARE_BYTES = 64 * 1024 * 1024;

interface BackupState {
  making?: Promise<string | undefined>;
  /** Of the last attempt. It is not stored, since the likeliest cause is a full disk. */
  failure?: { at: Date; message: string };
}

const states = new WeakMap<Db, BackupState>();

export function backupState({ db }: Services) {
  const state = states.get(db) ?? {};
  states.set(db, state);
  return state;
}

export const streamRunning = ({ db, databaseKind }: Services, signal: AbortSignal) =>
  addAbortSignal(signal, streamBackup({ db, kind: databaseKind, inUse: true }));

/** Makes one in the data folder, unless one is being made. Resolves with its name, or with nothing if it failed. */
export function makeBackup(services: Services, reason: "daily" | "manual", signal: AbortSignal) {
  const { config, databaseKind, log } = services;
  const state = backupState(services);

  async function make() {
    const name = `${reason}-${stamp()}${EXTENSION}`;
    try {
      const file = join(await makeBackupsFolder(config.dataDir), name);
      const spareBytes = databaseKind === "embedded" ? SPARE_BYTES : 0;
      await saveBackup(file, () => streamRunning(services, signal), { spareBytes });
      state.failure = undefined;
      log.info(`Made the backup ${name}.`);
      return name;
    } catch (error) {
      if (!signal.aborted) state.failure = { at: new Date(), message: reportFailure(services, error) };
      return undefined;
    } finally {
      state.making = undefined;
    }
  }
  state.making ??= make();
  return state.making;
}

/** Logs it, and returns what the owner is told. */
export function reportFailure({ log }: Services, error: unknown) {
  const { code, path }: Partial<NodeJS.ErrnoException> = Object(error);
  const known =
    (error instanceof DatabaseError && error.message) ||
    (isDiskFull(error) && DISK_FULL) ||
    (path && `Troupe cannot use ${path} (${code}). Make it a folder that Troupe may write to.`);
  if (known) log.error(`The backup failed. ${known}`);
  else logFailure(log, "The backup", error);
  return known || "Something unexpected went wrong. Troupe's log has the cause.";
}
