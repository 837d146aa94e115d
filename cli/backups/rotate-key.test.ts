import { globSync, readdirSync, readFileSync, renameSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { is } from "drizzle-orm";
import { toSnakeCase } from "drizzle-orm/casing";
import { getTableConfig, PgTable } from "drizzle-orm/pg-core";
import { expect, test } from "vitest";
import { readTables } from "../../db/backups/catalogue.ts";
import { openDatabase } from "../../db/open-database.ts";
import * as schema from "../../db/schema/index.ts";
import { fillInstallation } from "../../e2e/releases/fill-installation.ts";
import { lookInto, migratedPlace, TEST_SECRET } from "../../e2e/support/empty-place.ts";
import { opens, SEALED, SEALED_COLUMNS } from "../../server/installation/reseal-secrets.ts";
import { openVault } from "../../server/installation/vault.ts";
import { createLog } from "../log.ts";
import { openTroupe } from "../open-troupe.ts";
import { backUpTo } from "./back-up.ts";
import { restoreFrom } from "./restore-from.ts";
import { rotateKey } from "./rotate-key.ts";

/** What each encrypted text anywhere in the database says under this key, or "closed". */
const secretsIn = (place, key: string) =>
  lookInto(place, async (db) => {
    const vault = openVault(key);
    const everything = (await readTables(db)).map(({ quoted }) => `select t::text as row from ${quoted} t`);
    const rows = await db.execute<{ row: string }>(everything.join(" union all "));
    return rows
      .flatMap(({ row }) => row.match(SEALED) ?? [])
      .map((sealed) => (opens(vault, sealed) ? vault.decrypt(sealed) : "closed"))
      .sort();
  });

async function start(place) {
  await using cleanup = new AsyncDisposableStack();
  const troupe = await openTroupe(place, createLog("silent"), cleanup);
  await troupe.stop();
  return troupe.web.authSecret;
}

test("every stored secret follows the key, wherever the change is cut off", async () => {
  const place = { ...(await migratedPlace()), secret: undefined };
  const inFolder = (name: string) => join(place.dataDir, name);
  const read = (name: string) => readFileSync(inFolder(name), "utf8").trim();
  writeFileSync(inFolder("secret"), TEST_SECRET);
  const t = await fillInstallation(await openDatabase(place));
  await expect(rotateKey(place)).rejects.toThrow("Stop all of its processes");
  await t.troupe().stop();
  await t.db.execute("update installation set setup_token = null");
  await t.database.close();
  const secrets = await secretsIn(place, TEST_SECRET);
  expect(secrets).toEqual(
    expect.arrayContaining(["third-provider-key", "Bearer almanac-key", t.telegram.token]),
  );
  const { file } = await backUpTo(place, undefined);

  // Killed before the commit.
  writeFileSync(inFolder("secret.next"), "a key that was never used");
  expect(await start(place)).toBe(openVault(TEST_SECRET).authSecret);

  const { oldKeyFile, resealed } = await rotateKey(place);
  const second = read("secret");
  expect([resealed, readFileSync(oldKeyFile, "utf8").trim()]).toEqual([secrets.length - 1, TEST_SECRET]);
  expect(statSync(inFolder("secret")).mode & 0o777).toBe(0o600);
  expect(await secretsIn(place, second)).toEqual(secrets);

  // Killed after it.
  renameSync(inFolder("secret"), inFolder("secret.next"));
  writeFileSync(inFolder("secret"), TEST_SECRET);
  expect(await start(place)).toBe(openVault(second).authSecret);
  expect(read("secret")).toBe(second);

  // An older backup finds its key among the retired ones.
  expect((await restoreFrom(place, file, { replace: true })).secrets).toEqual({ resealed, removed: [] });

  const { secret: third } = await rotateKey({ ...place, secret: second });
  await expect(start({ ...place, secret: second })).rejects.toThrow(
    /Set TROUPE_SECRET to the new key.*secret\.next/,
  );
  await expect(restoreFrom({ ...place, secret: second }, file, { replace: true })).rejects.toThrow(
    "the new key",
  );
  await start({ ...place, secret: third });
  expect(readdirSync(place.dataDir)).not.toContain("secret.next");
  expect(await secretsIn(place, third)).toEqual(secrets);

  const lost = { ...place, secret: "not the key that it has" };
  await expect(rotateKey(lost, { newSecret: "short" })).rejects.toThrow("at least 16");
  await expect(rotateKey(lost)).rejects.toThrow("--forget-secrets");
  await rotateKey(lost, { newSecret: lost.secret, forgetSecrets: true });
  expect(await secretsIn(place, lost.secret)).toEqual(["troupe"]);
});

test("no encrypted column is missing from the list", () => {
  const remedy = "Add the column to SEALED_COLUMNS, and give it a value in e2e/releases/fill-installation.ts";
  const named = Object.values(schema)
    .filter((table) => is(table, PgTable))
    .map(getTableConfig)
    .flatMap(({ name, columns }) => columns.map((column) => `${name}.${toSnakeCase(column.name)}`))
    .filter((name) => /\.(.*encrypted|.*sealed|secrets?$)/.test(name));
  expect(named.sort(), remedy).toEqual(
    SEALED_COLUMNS.map(({ table, column }) => `${table}.${column}`).sort(),
  );

  // For a column with some other name.
  const root = join(import.meta.dirname, "../..");
  const uses = globSync("{bots,cli,server}/**/*.ts", { cwd: root, exclude: ["**/*.test.ts"] }).flatMap(
    (file) =>
      (readFileSync(join(root, file), "utf8").match(/\.encrypt\b/g) ?? []).map(() =>
        file.split(/[/\\]/).at(-1),
      ),
  );
  expect(
    Object.fromEntries(
      Map.groupBy(uses, String)
        .entries()
        .map(([file, all]) => [file, all.length]),
    ),
    remedy,
  ).toEqual({
    "edit-providers.ts": 4,
    "edit-servers.ts": 1,
    "hide-secrets.ts": 1,
    "manage-bot.ts": 1,
    "open-installation.ts": 2,
    "reseal-secrets.ts": 3,
    "search-engine.ts": 1,
    "sign-in-app.ts": 1,
  });
});
