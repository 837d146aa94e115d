import type { Tx } from "../database.ts";
import { DatabaseError } from "../database-error.ts";
import type { Header } from "./format.ts";
import type { Migration } from "./migration-log.ts";

/** A backup that has been checked, and what to do with it. */
export interface Restore<Finished> {
  file: string;
  header: Header;
  dataDir: string;
  migrationsFolder: string;
  /** Those to end at. */
  migrations: Migration[];
  /** Without it, a database that Troupe has used is refused. */
  replace?: boolean;
  /** Runs last in the transaction that loads it. */
  finish(tx: Tx): Promise<Finished>;
}

export interface Restored<Finished> {
  /** Where the database that was replaced is now. */
  kept?: string;
  leftOut: string[];
  finished: Finished;
}

export const hasData = () =>
  new DatabaseError(
    "has_data",
    "There is a database here already. Add --replace to put the backup in its place. What it holds now is kept among the backups.",
  );
