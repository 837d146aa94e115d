import { existsSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { checkBackup } from "../../db/backups/read-backup.ts";
import { openDatabase } from "../../db/open-database.ts";
import { providers, runs } from "../../db/schema/index.ts";
import {
  emptyPlace,
  lookInto,
  migratedPlace,
  scratchFolder,
  TEST_SECRET,
} from "../../e2e/support/empty-place.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { copyMigratedDatabase } from "../../e2e/support/test-database.ts";
import { RESTORED } from "../../server/backups/end-unfinished.ts";
import { openVault } from "../../server/installation/vault.ts";
import { wire } from "../wire.ts";
import { restoreFrom } from "./restore-from.ts";

const FIXTURE = join(import.meta.dirname, "../../e2e/releases");
const [OLDEST] = readdirSync(FIXTURE).filter((name) => name.endsWith(".troupe-backup"));

async function download(t) {
  const file = join(scratchFolder(), "backup");
  writeFileSync(file, await (await t.request("/api/backups", { method: "POST" })).bytes());
  return file;
}

test("nothing that was said after the backup is said again, and the conversation goes on", async () => {
  const t = await startTavern();
  const first = t.model.hold();
  t.ada.mention(t.general, "One");
  await first.requested;
  const file = await download(t);
  first.send("First.");
  first.finish();
  await t.ran(1);
  t.model.queue("Second.");
  t.ada.mention(t.general, "Two");
  await t.ran(1);
  await t.troupe().stop();

  const place = await emptyPlace();
  expect((await restoreFrom(place, file)).ended).toMatchObject({ replies: 1 });
  const database = await openDatabase(place);
  const troupe = await wire({
    config: t.config,
    database,
    secret: TEST_SECRET,
    log: t.troupe().services.log,
  });
  try {
    await database.db.execute("update shards set state = 'connecting'");
    await troupe.start();
    await expect(restoreFrom(place, file, { replace: true })).rejects.toThrow("Stop all of its processes");
    await expect
      .poll(async () => (await database.db.execute("select state from shards"))[0]?.state)
      .toBe("online");
    t.model.queue("Third.");
    t.ada.mention(t.general, "Three");
    await expect.poll(() => shown(t.general)).toEqual(["bot: First.", "bot: Second.", "bot: Third."]);
    expect(await database.db.select().from(runs).orderBy(runs.seq)).toMatchObject([
      { state: "cancelled", reason: RESTORED },
      { state: "done" },
    ]);
  } finally {
    await troupe.stop();
    await database.close();
  }
});

test("with resume, a reply that was being written is finished", async () => {
  const t = await startInProcess();
  const chat = await t.api.chat.create.mutate({ spaceId: t.homeId });
  const reply = t.model.hold();
  const reading = readReply(await t.send(chat.id, "Hello"));
  await reply.requested;
  const file = await download(t);
  reply.send("Never stored in the backup.");
  reply.finish();
  await reading.end;

  const place = await emptyPlace();
  await restoreFrom(place, file, { resume: true });
  const moved = await startInProcess({ database: await openDatabase(place) });
  await moved.settled(1);
  expect((await moved.api.chat.get.query(chat)).messages.at(-1).content).toBe("Hello from the fake model.");
});

test("a backup needs its key, or its secrets are given up", async () => {
  const file = join(FIXTURE, OLDEST);
  const place = { ...(await emptyPlace()), secret: undefined };
  await expect(restoreFrom(place, file)).rejects.toThrow(/there is none in TROUPE_SECRET.*--forget-secrets/);
  await expect(restoreFrom(place, file, { oldSecret: "wrong" })).rejects.toThrow("another encryption key");
  await expect(restoreFrom(place, `${file}-2`)).rejects.toThrow("no such file");
  expect(readdirSync(place.dataDir)).toEqual([]);

  const keys = () => lookInto(place, (db) => db.select({ key: providers.encryptedKey }).from(providers));
  place.secret = "the key of this installation";
  await restoreFrom(place, file, { oldSecret: TEST_SECRET });
  const opened = (await keys()).flatMap(({ key }) => (key ? openVault(place.secret).decrypt(key) : []));
  expect(opened).toEqual(["first-provider-key"]);

  const { secrets, kept, migration } = await restoreFrom(place, file, {
    forgetSecrets: true,
    replace: true,
    migrate: false,
  });
  expect(secrets.removed).toHaveLength(6);
  expect(await keys()).toEqual([{ key: null }, { key: null }]);
  expect(migration).toBe((await checkBackup(file)).header.migration.name);
  expect(existsSync(kept)).toBe(true);
});

test("a copy of the embedded database's folder restores too", async () => {
  const copy = scratchFolder();
  await copyMigratedDatabase(copy);
  const place = await migratedPlace();
  await expect(restoreFrom(place, copy)).rejects.toThrow("neither a backup file nor a copy");
  expect(await restoreFrom(place, join(copy, "database"), { replace: true })).toMatchObject({ rows: 1 });
  expect(readdirSync(place.dataDir)).not.toContain("restoring");
});
