import { backupsIn } from "./backups/backup-folder.ts";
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
  /** False skips the backup that otherwise comes before a migration. */
  backupBeforeMigration?: boolean;
  /** The embedded engine has stopped for good. Every query fails from then on. */
  onFailure?: (error: DatabaseError) => void;
}

/** Opens the database and brings it up to date. Throws a `DatabaseError` if it cannot be used. */
export function openDatabase(options: DatabaseOptions): Promise<Database> {
  const { dataDir, databaseUrl, databasePool, onFailure, backupBeforeMigration = true } = options;
  const backupsFolder = backupBeforeMigration ? backupsIn(dataDir) : undefined;
  return databaseUrl
    ? openServer(databaseUrl, MIGRATIONS_FOLDER, databasePool, backupsFolder)
    : openEmbedded(dataDir, MIGRATIONS_FOLDER, onFailure, backupBeforeMigration);
}
