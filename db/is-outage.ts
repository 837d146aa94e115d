// The network's codes and the driver's, then Postgres's for a lost connection and for shutting down or starting, and a full disk.
const OUTAGE_CODE =
  /^(ECONN|EPIPE|ETIMEDOUT|EHOSTUNREACH|ENETUNREACH|ENOTFOUND|EAI_AGAIN|CONNECT|08|57P0|53100)/;

/** Whether a query failed because the database was away, so that the same query may succeed later. */
export function isOutage(error: unknown): boolean {
  const { code, cause }: { code?: unknown; cause?: unknown } = Object(error);
  return OUTAGE_CODE.test(String(code)) || (cause !== undefined && isOutage(cause));
}
