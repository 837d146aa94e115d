export type DatabaseErrorCode =
  | "in_use"
  | "unreachable"
  | "no_pgvector"
  | "too_new"
  | "migration_failed"
  | "engine_stopped"
  | "missing"
  | "other_user"
  | "has_data"
  | "bad_backup"
  | "backup_failed"
  | "disk_full";

/** A database that cannot be used. The message is one line with the cause and the remedy, and holds no password. */
export class DatabaseError extends Error {
  override readonly name = "DatabaseError";
  readonly code: DatabaseErrorCode;

  constructor(code: DatabaseErrorCode, message: string, options?: ErrorOptions) {
    super(message, options);
    this.code = code;
  }
}
