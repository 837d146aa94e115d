import { createReadStream } from "node:fs";
import { rm, statfs } from "node:fs/promises";
import { join } from "node:path";
import { backupsIn, EXTENSION, listBackups, stamp } from "../../db/backups/backup-folder.ts";
import { requireOwner } from "../accounts/actor.ts";
import { record } from "../audit/record.ts";
import { found } from "../errors.ts";
import { logFailure } from "../log-failure.ts";
import type { Caller } from "../services.ts";
import { dailyKept, nextDailyAt } from "./keep-backed-up.ts";
import { backupState, makeBackup, reportFailure, streamRunning } from "./make-backup.ts";

export async function describeBackups(caller: Caller) {
  requireOwner(caller.actor);
  const { config, databaseKind } = caller;
  // Read first: a backup that ends meanwhile is then listed, or still shown as being made.
  const { making, failure } = backupState(caller);
  const folder = backupsIn(config.dataDir);
  const kept = dailyKept(caller);
  const disk = await statfs(config.dataDir).catch(() => undefined);
  return {
    databaseKind,
    folder,
    freeBytes: disk ? disk.bavail * disk.bsize : null,
    keyFile: config.secret ? null : join(config.dataDir, "secret"),
    daily: kept > 0 ? { kept, nextAt: await nextDailyAt(caller) } : null,
    making: making !== undefined,
    failure: failure ?? null,
    backups: await listBackups(folder),
  };
}

/** It goes on after the answer, and after the page is closed. */
export async function startBackup(caller: Caller) {
  requireOwner(caller.actor);
  void makeBackup(caller, "manual", new AbortController().signal);
  await audit(caller, "started a backup");
}

export async function deleteBackup(caller: Caller, { name }: { name: string }) {
  const { path } = await findBackup(caller, name);
  await rm(path, { recursive: true, force: true });
  await audit(caller, `deleted the backup ${name}`);
}

export async function downloadBackup(caller: Caller, name: string) {
  const { path, bytes } = await findBackup(caller, name, { file: true });
  await audit(caller, `downloaded the backup ${name}`);
  // Opened only once it is read, which after a HEAD it never is.
  async function* read() {
    yield* createReadStream(path);
  }
  return { name, length: bytes, body: read() };
}

/** One that is made as it is sent, and takes no room here. */
export async function downloadFresh(caller: Caller, signal: AbortSignal) {
  requireOwner(caller.actor);
  await audit(caller, "took a fresh backup");
  async function* read() {
    try {
      yield* streamRunning(caller, signal);
    } catch (error) {
      if (!signal.aborted) reportFailure(caller, error);
      throw new Error("The backup was broken off.");
    }
  }
  return { name: `manual-${stamp()}${EXTENSION}`, body: read() };
}

/** Only a name that is listed is ever made into a path. */
async function findBackup({ actor, config }: Caller, name: string, { file = false } = {}) {
  requireOwner(actor);
  const folder = backupsIn(config.dataDir);
  const listed = (await listBackups(folder)).filter((one) => one.name === name && !(file && one.isCopy));
  return { ...found(listed, "backup"), path: join(folder, name) };
}

/** A full disk is when backups are most wanted, and when the log cannot be written. */
const audit = ({ db, actor, log }: Caller, summary: string) =>
  record(db, actor, { action: "backups", summary }).catch((error) =>
    logFailure(log, "Writing the audit log", error),
  );
