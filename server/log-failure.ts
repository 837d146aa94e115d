import { DrizzleQueryError } from "drizzle-orm";
import type { Logger } from "pino";

/** Logs an unexpected error. A failed query quotes its parameters, which hold people's words, so only its cause goes. */
export function logFailure(log: Logger, doing: string, error: unknown) {
  const cause = error instanceof DrizzleQueryError ? error.cause : error;
  log.error(`${doing} failed: ${cause instanceof Error ? (cause.stack ?? cause.message) : String(cause)}`);
}
