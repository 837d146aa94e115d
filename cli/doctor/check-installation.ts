import { existsSync, readFileSync, statSync } from "node:fs";
import type { Sql } from "postgres";
import { z } from "zod";
import { readKeyCheck } from "../../db/backups/catalogue.ts";
import { shareClient } from "../../db/client.ts";
import type { Database, Db } from "../../db/database.ts";
import { DatabaseError } from "../../db/database-error.ts";
import { countMigrations, MIGRATIONS_FOLDER } from "../../db/migrate.ts";
import { installation } from "../../db/schema/index.ts";
import type { Config } from "../../server/config.ts";
import { checkBacklog } from "../../server/doctor/check-backlog.ts";
import { checkEngine, examine, UP_TO_DATE } from "../../server/doctor/examine.ts";
import {
  attempt,
  causeOf,
  counted,
  type Finding,
  findingSchema,
  verdictsOn,
} from "../../server/doctor/finding.ts";
import { TroupeError } from "../../server/errors.ts";
import { opens } from "../../server/installation/reseal-secrets.ts";
import { openVault } from "../../server/installation/vault.ts";
import { currentKey, keyFile, nextKeyFile } from "../environment/key-files.ts";
import { createLog } from "../log.ts";
import { readOperatorFile } from "../operator-file.ts";
import { describeFailure } from "../output.ts";
import { wire } from "../wire.ts";
import { openReadOnly } from "./open-read-only.ts";
import type { Settings } from "./read-settings.ts";

const database = verdictsOn("database");
const migrations = verdictsOn("migrations");
const key = verdictsOn("key");

/** Goes as far into the database as its state allows, and says where it had to stop. */
export async function checkInstallation(settings: Settings): Promise<Finding[]> {
  const { config, unreadable } = settings;
  const blocker = unreadable(config.databaseUrl ? /^DATABASE_URL$/ : /^(DATABASE_URL|TROUPE_DATA_DIR)$/);
  if (blocker) return [database.warning(`Not checked. Mend ${blocker} first.`)];

  await using cleanup = new AsyncDisposableStack();
  let sql: Sql | undefined;
  try {
    sql = await openReadOnly(config, cleanup);
  } catch (error) {
    if (error instanceof DatabaseError && error.code === "in_use")
      return await attempt("database", () => askRunningTroupe(config));
    return [database.failed(describeFailure(error))];
  }
  if (!sql) {
    const remedy =
      "The first start makes one. If you have one already, run this where you start Troupe, or set TROUPE_DATA_DIR.";
    return [database.warning(`There is no database in ${config.dataDir}. ${remedy}`)];
  }

  const { db, bossDb } = shareClient(sql);
  const kind = config.databaseUrl ? "postgres" : "embedded";
  const findings = await attempt("database", () => checkEngine({ db, databaseKind: kind }));
  const schema = await attempt("migrations", checkMigrations.bind(null, sql));
  if (!schema.includes(UP_TO_DATE)) return [...findings, ...schema];

  const opened: Database = { kind, db, bossOptions: { db: bossDb }, async listen() {}, async close() {} };
  return [...findings, ...schema, ...(await attempt("key", () => checkContents(settings, opened)))];
}

async function checkMigrations(sql: Sql) {
  const { applied, pending } = await countMigrations(sql, MIGRATIONS_FOLDER);
  if (pending === 0) return UP_TO_DATE;
  return migrations.warning(
    applied === 0
      ? "The database is empty. Start Troupe to set it up, or check that it is the one you meant."
      : `${counted(pending, "migration is", "migrations are")} pending, so what is stored was not checked. The next start applies them.`,
  );
}

async function checkContents({ config, unreadable }: Settings, opened: Database): Promise<Finding[]> {
  const { db } = opened;
  if ((await db.$count(installation)) === 0)
    return [key.ok("The first start sets the database up with its key.")];
  const withoutKey = async (finding: Finding) => [
    finding,
    ...(await attempt("queue", () => checkBacklog(db))),
  ];
  if (unreadable(/^TROUPE_SECRET$/)) return withoutKey(key.warning("Not checked. Mend TROUPE_SECRET first."));

  const file = keyFile(config.dataDir);
  const secret = currentKey(config);
  if (await isHalfRotated(config, db)) {
    return withoutKey(
      config.secret
        ? key.failed(
            `The key was changed. Set TROUPE_SECRET to the new one, which is in ${nextKeyFile(config.dataDir)}.`,
          )
        : key.warning("A change of the key was interrupted. Start Troupe, which finishes it."),
    );
  }
  if (!secret)
    return withoutKey(
      key.failed(`There is no encryption key. Set TROUPE_SECRET to the database's, or put ${file} back.`),
    );
  const isExposed = !config.secret && process.platform !== "win32" && (statSync(file).mode & 0o077) !== 0;
  const exposure = isExposed ? [key.warning(`Other users may read the key. Run: chmod 600 ${file}`)] : [];

  const troupe = await wire({ config, database: opened, secret, log: createLog("silent") }).catch(causeOf);
  if (typeof troupe === "string") return withoutKey(key.failed(troupe));
  return [...exposure, ...(await examine(troupe.services, unreadable))];
}

/** The database has the key from `troupe rotate-secret`, and the settings still have the one before. */
async function isHalfRotated(config: Config, db: Db) {
  const keyCheck = existsSync(nextKeyFile(config.dataDir)) && (await readKeyCheck(db));
  if (!keyCheck) return false;
  const next = readFileSync(nextKeyFile(config.dataDir), "utf8").trim();
  return next !== currentKey(config) && opens(openVault(next), keyCheck);
}

/** Only the process that holds the embedded database can read it, so that one makes the checks. */
async function askRunningTroupe({ dataDir }: Config): Promise<Finding[]> {
  const running = readOperatorFile(dataDir);
  if (!running)
    return [
      database.warning(
        "A Troupe that is starting or stopping, or a command, holds it. Try again in a moment.",
      ),
    ];
  const response = await fetch(`${running.url}/api/doctor`, {
    headers: { authorization: `Bearer ${running.key}` },
    signal: AbortSignal.timeout(5 * 60_000),
  }).catch(() => undefined);
  if (response?.ok) return z.array(findingSchema).parse(await response.json());
  throw new TroupeError(
    "unavailable",
    `The Troupe that holds the database did not answer at ${running.url}. It may be stuck, or an earlier version. Restart it.`,
  );
}
