export type ErrorCode =
  | "invalid"
  | "unauthenticated"
  | "forbidden"
  | "sign_in_again"
  | "not_found"
  | "conflict"
  | "too_large"
  | "rate_limited"
  | "unavailable";

/** A failure that a person can act on. Its message names the cause and the remedy, and is safe to show. */
export class TroupeError extends Error {
  override readonly name: string = "TroupeError";
  readonly code: ErrorCode;

  constructor(code: ErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}

/** The row that a query was expected to find. */
export function found<Row>(rows: Row[], what: string): Row {
  const [row] = rows;
  if (row === undefined)
    throw new TroupeError("not_found", `That ${what} does not exist, or is not yours to see.`);
  return row;
}

/** The row that an update guarded by a version was expected to change. */
export function unconflicted<Row>(rows: Row[], what: string): Row {
  const [row] = rows;
  if (row === undefined) throw editConflict(what);
  return row;
}

export const editConflict = (what: string) =>
  new TroupeError(
    "conflict",
    `Someone else changed ${what} while you were editing. Copy what you want to keep, then load their version.`,
  );
