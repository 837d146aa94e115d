import { randomBytes } from "node:crypto";
import { join } from "node:path";
import { readKeyCheck } from "../../db/backups/catalogue.ts";
import { countMigrations, MIGRATIONS_FOLDER } from "../../db/migrate.ts";
import { openAsItIs } from "../../db/open-as-it-is.ts";
import { refuseRoot } from "../../db/refuse-root.ts";
import { syncFolder } from "../../db/sync-to-disk.ts";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import { resealSecrets } from "../../server/installation/reseal-secrets.ts";
import { openVault } from "../../server/installation/vault.ts";
import { adoptNextKey, currentKey, findKey, finishRotation, saveNextKey } from "../environment/key-files.ts";
import { refuseInUse } from "./refuse-in-use.ts";

const SHORTEST = 16;

interface Options {
  /** In place of a generated one. */
  newSecret?: string;
  forgetSecrets?: boolean;
}

/**
 * The new key is on disk, or in the user's hands, before one transaction puts it to use, and the old one stays
 * until then. So wherever this is killed, one of the two opens everything, and the next start finds out which.
 */
export async function rotateKey(config: Config, { newSecret, forgetSecrets }: Options = {}) {
  const { dataDir, secret: fromVariable } = config;
  if (newSecret !== undefined && (newSecret.length < SHORTEST || /[\r\n]/.test(newSecret)))
    throw new TroupeError("invalid", `The new key must be one line of at least ${SHORTEST} characters.`);

  refuseRoot(dataDir);
  await using cleanup = new AsyncDisposableStack();
  const { kind, db, client } = await openAsItIs(config, cleanup, { alone: true }).catch(
    refuseInUse("change the key"),
  );
  // A newer release may have secrets in columns that this one does not know.
  await countMigrations(client, MIGRATIONS_FOLDER);
  await finishRotation(config, db);
  const keyCheck = await readKeyCheck(db);
  if (!keyCheck)
    throw new TroupeError("not_found", "Troupe has never run on this database, so it has no key yet.");
  const oldKey = findKey(keyCheck, dataDir, [currentKey(config)]);
  if (!oldKey && !forgetSecrets) {
    throw new TroupeError(
      "invalid",
      "This database was set up with a different encryption key. Put that in TROUPE_SECRET or the key file first. If it is lost, add --forget-secrets to keep all but the stored keys and tokens.",
    );
  }
  const newKey = newSecret ?? randomBytes(32).toString("base64url");
  if (newKey === oldKey) throw new TroupeError("invalid", "That is the key in use. Give another one.");

  if (!fromVariable || !newSecret) await saveNextKey(dataDir, newKey);
  const from = oldKey && !forgetSecrets ? openVault(oldKey) : undefined;
  const outcome = await db.transaction((tx) => resealSecrets(tx, from, openVault(newKey)));
  if (kind === "embedded") await syncFolder(join(dataDir, "database"));
  const oldKeyFile = fromVariable ? undefined : await adoptNextKey(dataDir);
  return { ...outcome, oldKeyFile, secret: fromVariable && !newSecret ? newKey : undefined };
}
