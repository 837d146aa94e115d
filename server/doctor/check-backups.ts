import { backupsIn, listBackups } from "../../db/backups/backup-folder.ts";
import { dailyKept, nextDailyAt } from "../backups/keep-backed-up.ts";
import { backupState } from "../backups/make-backup.ts";
import type { Services } from "../services.ts";
import { type Finding, lasting, verdictsOn } from "./finding.ts";

const { ok, warning, failed } = verdictsOn("backups");

const OVERDUE_MS = 24 * 60 * 60_000;

/** Only the data folder is seen, and not what `troupe backup` wrote elsewhere. */
export async function checkBackups(services: Services): Promise<Finding> {
  const [newest] = await listBackups(backupsIn(services.config.dataDir));
  const age = newest
    ? `The newest in the data folder is ${lasting(Math.max(0, Date.now() - newest.madeAt.getTime()) / 1000)} old.`
    : "The data folder has none.";
  const { failure } = backupState(services);
  if (failure) return failed(`The last attempt failed. ${failure.message} ${age}`);
  if (services.databaseKind === "postgres")
    return ok(`${age} On a Postgres server Troupe makes no daily one, so that is left to you.`);
  if (dailyKept(services) === 0)
    return warning(
      `${age} Daily ones are off, and a power cut can damage the embedded database. Run “troupe backup” on a schedule.`,
    );
  return Date.now() - (await nextDailyAt(services)).getTime() > OVERDUE_MS
    ? warning(`${age} The daily one is overdue. Keep Troupe running, or run “troupe backup”.`)
    : ok(`${age} One is made every day.`);
}
