import { DrizzleQueryError } from "drizzle-orm";
import type { Logger } from "pino";
import { DISK_FULL, isDiskFull } from "../db/is-disk-full.ts";
import { isOutage } from "../db/is-outage.ts";
import { ErrorSummary } from "./monitoring/describe-error.ts";

export const DATABASE_AWAY = "The database is not answering. Check that the Postgres server is running.";

const OUTAGE_LOG_GAP_MS = 60_000;
const outageLoggedAt = new WeakMap<Logger, number>();

/** Logs an unexpected error. A failed query quotes its parameters, which hold people's words, so only its cause goes. */
export function logFailure(log: Logger, doing: string, error: unknown) {
  if (isOutage(error) || isDiskFull(error)) {
    // Everything fails at once in an outage, several times a second.
    if (Date.now() - (outageLoggedAt.get(log) ?? 0) < OUTAGE_LOG_GAP_MS) return;
    outageLoggedAt.set(log, Date.now());
    return log.error(isDiskFull(error) ? DISK_FULL : DATABASE_AWAY);
  }
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  log.error({ err: new ErrorSummary(cause) }, `${doing} failed`);
}
