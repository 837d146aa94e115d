import { existsSync, readdirSync, readFileSync } from "node:fs";
import { mkdir, rename, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { stamp } from "../../db/backups/backup-folder.ts";
import { readKeyCheck } from "../../db/backups/catalogue.ts";
import type { Queryable } from "../../db/database.ts";
import { syncName } from "../../db/sync-to-disk.ts";
import type { Config } from "../../server/config.ts";
import { TroupeError } from "../../server/errors.ts";
import { opens } from "../../server/installation/reseal-secrets.ts";
import { openVault } from "../../server/installation/vault.ts";

// Beside `secret`, the data folder may hold `secret.next` from a rotation, and the keys that came before.

type Keys = Pick<Config, "secret" | "dataDir">;

const RETIRED = "secret.until-";

export const keyFile = (dataDir: string) => join(dataDir, "secret");
export const nextKeyFile = (dataDir: string) => join(dataDir, "secret.next");

const readKey = (file: string) => (existsSync(file) && readFileSync(file, "utf8").trim()) || undefined;

export const currentKey = ({ secret, dataDir }: Keys) => secret ?? readKey(keyFile(dataDir));

/** Whichever of these keys, or else of those in the data folder, the check was encrypted with. */
export function findKey(keyCheck: string, dataDir: string, keys: (string | undefined)[]) {
  const names = existsSync(dataDir) ? readdirSync(dataDir) : [];
  const saved = names
    .filter((name) => /^secret($|\.)/.test(name))
    .map((name) => readKey(join(dataDir, name)));
  return [...keys, ...saved].find((key) => key && opens(openVault(key), keyCheck));
}

/** With the database about to be replaced, only the key file tells that the variable has yet to follow a rotation. */
export function refuseStaleVariable({ secret, dataDir }: Keys) {
  const next = readKey(nextKeyFile(dataDir));
  if (!secret || !next || secret === next) return;
  throw new TroupeError(
    "invalid",
    `The encryption key was changed by "troupe rotate-secret". Set TROUPE_SECRET to the new key, which is in ${nextKeyFile(dataDir)}, or remove that file to keep the old one.`,
  );
}

async function writeKey(file: string, key: string) {
  await writeFile(file, `${key}\n`, { mode: 0o600, flag: "wx", flush: true });
  await syncName(file);
}

/** No key is ever thrown away: a backup may need it. */
async function retire(dataDir: string, file: string) {
  const key = readKey(file);
  if (!key) return undefined;
  let retired = join(dataDir, RETIRED + stamp());
  while (existsSync(retired)) retired += "a";
  await writeKey(retired, key);
  return retired;
}

/** On disk before anything is encrypted with it. */
export async function saveNextKey(dataDir: string, key: string) {
  await mkdir(dataDir, { recursive: true, mode: 0o700 });
  await retire(dataDir, nextKeyFile(dataDir));
  await rm(nextKeyFile(dataDir), { force: true });
  await writeKey(nextKeyFile(dataDir), key);
}

/** Resolves with the file that has the old key now. */
export async function adoptNextKey(dataDir: string) {
  const retired = await retire(dataDir, keyFile(dataDir));
  await rename(nextKeyFile(dataDir), keyFile(dataDir));
  await syncName(keyFile(dataDir));
  return retired;
}

/** The database says how far a rotation got. If it has the new key, what is left to do is done, or asked for. */
export async function finishRotation({ secret, dataDir }: Keys, db: Queryable) {
  const file = nextKeyFile(dataDir);
  const next = readKey(file);
  const keyCheck = next && (await readKeyCheck(db));
  if (!next || !keyCheck || !opens(openVault(next), keyCheck)) return;
  if (secret === next) await rm(file, { force: true });
  else if (secret) {
    throw new TroupeError(
      "invalid",
      `The encryption key was changed by "troupe rotate-secret". Set TROUPE_SECRET to the new key, which is in ${file}.`,
    );
  } else {
    await adoptNextKey(dataDir).catch((error) => {
      // Another process that shares the folder was quicker.
      if (readKey(keyFile(dataDir)) !== next) throw error;
    });
  }
}
