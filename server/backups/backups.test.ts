import { mkdirSync, readdirSync, readFileSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { stamp } from "../../db/backups/backup-folder.ts";
import { checkBackup } from "../../db/backups/read-backup.ts";
import { openDatabase } from "../../db/open-database.ts";
import { migratedPlace, scratchFolder } from "../../e2e/support/empty-place.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";

const hoursAgo = (hours: number) => new Date(Date.now() - hours * 3_600_000);
const daily = (hours: number) => `daily-${stamp(hoursAgo(hours))}.troupe-backup`;

test("the embedded database is backed up once a day however often it starts, and old backups go", async () => {
  const place = await migratedPlace("embedded");
  const folder = join(place.dataDir, "backups");
  const [newest, ...older] = [25, 49, 73].map(daily);
  const others = ["manual-2020-01-01-000000.troupe-backup", "my-own-file"];
  const draft = `${daily(30)}.0a.partial`;
  mkdirSync(folder);
  for (const name of [newest, ...older, ...others, draft]) writeFileSync(join(folder, name), "");
  utimesSync(join(folder, draft), hoursAgo(30), hoursAgo(30));

  const config = { dataDir: place.dataDir, backupsKept: 2 };
  const t = await startInProcess({ database: await openDatabase(place), config });
  const names = () => readdirSync(folder).sort();
  await expect.poll(names).toEqual([newest, expect.stringMatching(/^daily.*backup$/), ...others]);
  const before = names();
  expect((await checkBackup(join(folder, before[1]))).header.from).toBe("embedded");

  await t.restart();
  const { daily: next, making, backups } = await t.api.backups.list.query();
  expect([making, next.nextAt.getTime() - backups[0].madeAt.getTime(), names()]).toEqual([
    false,
    86_400_000,
    before,
  ]);
});

test("the owner makes, downloads and deletes a backup, and reads why one failed", async () => {
  const dataDir = scratchFolder();
  const t = await startInProcess({ config: { dataDir } });
  async function backUp() {
    await t.api.backups.start.mutate();
    await expect.poll(async () => (await t.api.backups.list.query()).making).toBe(false);
    return t.api.backups.list.query();
  }

  writeFileSync(join(dataDir, "backups"), "A file in the way");
  expect((await backUp()).failure.message).toContain("Make it a folder");
  expect(t.logged.join()).toContain("The backup failed");
  rmSync(join(dataDir, "backups"));

  const { failure, backups } = await backUp();
  expect([failure, backups.length]).toEqual([null, 1]);
  const [{ name }] = backups;
  const bytes = await (await t.request(`/api/backups/${name}`)).bytes();
  expect(readFileSync(join(dataDir, "backups", name)).equals(bytes)).toBe(true);

  writeFileSync(join(dataDir, "secret"), "key");
  expect((await t.request("/api/backups/..%2Fsecret")).status).toBe(404);
  await expect(t.api.backups.delete.mutate({ name: "../secret" })).rejects.toThrow("does not exist");
  await t.api.backups.delete.mutate({ name });
  expect(readdirSync(dataDir, { recursive: true }).sort()).toEqual(["backups", "secret"]);
  const { items } = await t.api.staff.audit.query({ topic: "backups" });
  expect(items.slice(0, 2).map(({ summary }) => summary)).toEqual([
    `deleted the backup ${name}`,
    `downloaded the backup ${name}`,
  ]);
});

test("a full disk is named to whoever asks and in the log, and a reply waits for room", async () => {
  const t = await startInProcess();
  const chat = await t.api.chat.create.mutate({ spaceId: t.homeId });
  await t.db.execute(`create function no_room() returns trigger language plpgsql as
    $$ begin raise 'could not extend file' using errcode = 'disk_full'; end $$;
    create trigger no_room before insert on conversations execute function no_room();
    create trigger no_room before insert on outbox execute function no_room()`);
  const reply = readReply(await t.send(chat.id, "Hello"));
  await expect.poll(() => t.logged.join()).toContain("The disk is full");
  await expect(t.api.chat.create.mutate({ spaceId: t.homeId })).rejects.toThrow("The disk is full");

  await t.db.execute("drop function no_room cascade");
  expect((await reply.end).text).toBe("Hello from the fake model.");
});
