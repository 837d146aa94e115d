import type { Database } from "./database.ts";
import type { DatabaseError } from "./database-error.ts";
import { openEmbedded } from "./embedded/open-embedded.ts";
import { MIGRATIONS_FOLDER } from "./migrate.ts";
import { openServer } from "./open-server.ts";

export interface DatabaseOptions {
  dataDir: string;
  /** A Postgres server. Without one, the database is embedded and lives in `dataDir`. */
  databaseUrl?: string;
  /** The most connections to a server that queries may use. */
  databasePool?: number;
  /** The embedded engine has stopped for good. Every query fails from then on. */
  onFailure?: (error: DatabaseError) => void;
}

/** Opens the database and brings it up to date. Throws a `DatabaseError` if it cannot be used. */
export function openDatabase({
  dataDir,
  databaseUrl,
  databasePool,
  onFailure,
}: DatabaseOptions): Promise<Database> {
  return databaseUrl
    ? openServer(databaseUrl, MIGRATIONS_FOLDER, databasePool)
    : openEmbedded(dataDir, MIGRATIONS_FOLDER, onFailure);
}
