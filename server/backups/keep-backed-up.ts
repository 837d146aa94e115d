import { backupsIn, listBackups, pruneBackups, removeDrafts } from "../../db/backups/backup-folder.ts";
import { installation } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { found } from "../errors.ts";
import type { Services } from "../services.ts";
import { backupState, makeBackup, reportFailure } from "./make-backup.ts";

const HOUR_MS = 60 * 60_000;
const DAY_MS = 24 * HOUR_MS;
const KEPT = 7;

/** A Postgres server has backups of its own, as a rule, and is often too large for the data folder. */
export const dailyKept = ({ config, databaseKind }: Services) =>
  databaseKind === "embedded" ? (config.backupsKept ?? KEPT) : 0;

/** It goes by the files and not by a timer, so a process that is restarted every hour makes one a day as well. */
export async function keepBackedUp(services: Services, shutdown: AbortSignal) {
  while (dailyKept(services) > 0 && !shutdown.aborted) {
    const ms = await backUpIfDue(services, shutdown).catch((error) => {
      backupState(services).failure = { at: new Date(), message: reportFailure(services, error) };
      return HOUR_MS;
    });
    // A machine that sleeps stops its timers.
    await pause(Math.min(ms, HOUR_MS), shutdown);
  }
}

/** Resolves with how long to wait. */
async function backUpIfDue(services: Services, shutdown: AbortSignal) {
  const folder = backupsIn(services.config.dataDir);
  await removeDrafts(folder);
  await backupState(services).making;
  const wait = (await nextDailyAt(services)).getTime() - Date.now();
  if (wait > 0) return wait;
  const made = await makeBackup(services, "daily", shutdown);
  // Only now, so that failures never use the good ones up.
  if (made?.startsWith("daily")) await pruneBackups(folder, made, dailyKept(services));
  return HOUR_MS;
}

/** A new installation has its first once there has been time to set something up. */
export async function nextDailyAt({ db, config }: Services) {
  const last = (await listBackups(backupsIn(config.dataDir))).find(
    // One from the future was made by a wrong clock, and must not put the next off.
    ({ reason, madeAt }) => reason === "daily" && madeAt.getTime() <= Date.now(),
  );
  if (last) return new Date(last.madeAt.getTime() + DAY_MS);
  const { createdAt } = found(await db.select().from(installation), "installation");
  return new Date(Math.min(createdAt.getTime(), Date.now()) + HOUR_MS);
}
