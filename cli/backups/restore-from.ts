import { knownMigrations, refuseNewer } from "../../db/backups/migration-log.ts";
import { restoreEmbedded } from "../../db/backups/restore-embedded.ts";
import { restoreServer } from "../../db/backups/restore-server.ts";
import type { Tx } from "../../db/database.ts";
import { DatabaseError } from "../../db/database-error.ts";
import { isDiskFull } from "../../db/is-disk-full.ts";
import { MIGRATIONS_FOLDER } from "../../db/migrate.ts";
import { refuseRoot } from "../../db/refuse-root.ts";
import { endUnfinished } from "../../server/backups/end-unfinished.ts";
import { resumeUnfinished } from "../../server/backups/resume-unfinished.ts";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import { resealSecrets } from "../../server/installation/reseal-secrets.ts";
import { openVault } from "../../server/installation/vault.ts";
import { currentKey, findKey, keyFile, refuseStaleVariable } from "../environment/key-files.ts";
import { withSecret } from "../environment/with-secret.ts";
import { createLog } from "../log.ts";
import { openTroupe } from "../open-troupe.ts";
import { openSource } from "./open-source.ts";
import { refuseInUse } from "./refuse-in-use.ts";

export interface RestoreOptions {
  replace?: boolean;
  /** False leaves the database at the backup's migration, for the release that made it. */
  migrate?: boolean;
  resume?: boolean;
  /** The key that the backup was made with, where that is not this installation's. */
  oldSecret?: string;
  forgetSecrets?: boolean;
}

/** Whatever can be refused is refused before the database is touched. */
export async function restoreFrom(config: Config, path: string, options: RestoreOptions = {}) {
  const { dataDir, databaseUrl } = config;
  const { replace, migrate = true, resume, oldSecret, forgetSecrets } = options;
  refuseRoot(dataDir);
  refuseStaleVariable(config);
  await using cleanup = new AsyncDisposableStack();
  const { file, header, rows } = await openSource(path, dataDir, cleanup);
  const known = knownMigrations(MIGRATIONS_FOLDER);
  refuseNewer(header, known);
  const { keyCheck } = header;
  const oldKey = keyCheck && findKey(keyCheck, dataDir, [currentKey(config), oldSecret]);
  if (keyCheck && !oldKey && !forgetSecrets) throw lacksKey(config, oldSecret);

  const finish = async (tx: Tx) => ({
    ended: resume ? null : await endUnfinished(tx),
    // The installation keeps its own key, which what is replaced still needs.
    secrets: await withSecret(config, async (key) =>
      keyCheck && key !== oldKey
        ? resealSecrets(tx, oldKey ? openVault(oldKey) : undefined, openVault(key))
        : null,
    ),
  });
  const migrations = migrate ? known : known.slice(0, header.migration.count);
  const restore = { file, header, dataDir, migrationsFolder: MIGRATIONS_FOLDER, migrations, replace, finish };
  const { finished, ...restored } = await (databaseUrl
    ? restoreServer(databaseUrl, restore)
    : restoreEmbedded(restore)
  )
    .catch(refuseInUse("restore"))
    .catch(explainFailure);

  if (resume) {
    const troupe = await openTroupe(config, createLog(config.logLevel), cleanup);
    cleanup.defer(() => troupe.stop());
    await resumeUnfinished(troupe.services);
  }
  return { madeAt: header.madeAt, migration: migrations.at(-1)?.name, rows, ...restored, ...finished };
}

function lacksKey(config: Config, oldSecret?: string) {
  const why =
    oldSecret || currentKey(config)
      ? `The backup was made with another encryption key than ${oldSecret ? "the one given" : "this installation's"}.`
      : `The backup does not hold its encryption key, and there is none in TROUPE_SECRET or ${keyFile(config.dataDir)}.`;
  return new TroupeError(
    "invalid",
    `${why} Name a file that has the right one with --secret-file. If it is lost, add --forget-secrets to restore all but the stored keys and tokens.`,
  );
}

function explainFailure(error: unknown): never {
  if (isDiskFull(error)) {
    throw new DatabaseError(
      "disk_full",
      "The disk is too full to restore the backup, and the database is unchanged. Free some space: both databases need room at once.",
      { cause: error },
    );
  }
  const { cause }: { cause?: unknown } = Object(error);
  if (error instanceof DatabaseError || !(cause instanceof Error && cause.name === "PostgresError"))
    throw error;
  const remedy =
    Object(cause).code === "42501" ? " Make the user in DATABASE_URL the owner of the database." : "";
  throw new DatabaseError(
    "bad_backup",
    `The backup could not be restored (${cause.message}), and the database is unchanged.${remedy}`,
    { cause },
  );
}
