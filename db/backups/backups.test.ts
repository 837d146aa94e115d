import { existsSync, readdirSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync, gzipSync } from "node:zlib";
import { sql } from "drizzle-orm";
import { describe, expect, onTestFinished, test } from "vitest";
import { digestTables } from "../../e2e/support/digest-tables.ts";
import { BOTH_KINDS, emptyPlace, lookInto, scratchFolder, TEST_KIND } from "../../e2e/support/empty-place.ts";
import { copyEmptyDatabase, TEST_SERVER_URL } from "../../e2e/support/test-database.ts";
import { writeMigrations } from "../../e2e/support/write-migrations.ts";
import { openEmbedded } from "../embedded/open-embedded.ts";
import { openServer } from "../open-server.ts";
import { knownMigrations, refuseNewer } from "./migration-log.ts";
import { checkBackup } from "./read-backup.ts";
import { restoreEmbedded } from "./restore-embedded.ts";
import { restoreServer } from "./restore-server.ts";
import { saveBackup } from "./save-backup.ts";
import { streamBackup } from "./stream-backup.ts";

const CREATE = `
  create table hens (id bigint generated always as identity primary key, egg_id uuid, "order" text,
    loud text generated always as (upper("order")) stored);
  create table eggs (id uuid primary key, hen_id bigint not null references hens, shell bytea, place vector,
    weight float8, tags text[], raw json, terms tsvector, laid timestamptz);
  alter table hens add foreign key (egg_id) references eggs;
  create table tally (hens int); insert into tally values (0);
  create function count_hen() returns trigger language plpgsql as $$ begin update tally set hens = hens + 1; return null; end $$;
  create trigger count_hen after insert on hens for each row execute function count_hen()`;

const FILL = String.raw`
  insert into hens ("order") values (E'a\tb\nc\r\\N \u2028 "🐔"'), (''), (null), ('null');
  insert into eggs values (gen_random_uuid(), 1, '\x00ff0a', '[0.1,-2e-7,3]', 0.1::float8 + 0.2, '{"a,b",NULL,""}',
    '{"z": 1,  "a": 12345678901234567890}', 'cat:1 dog:2', '2027-01-01 00:00:00.123456+05');
  insert into eggs (id, hen_id, shell, weight) values (gen_random_uuid(), 2, repeat('x', 600000)::bytea, 'NaN');
  update hens set egg_id = (select id from eggs where hen_id = 1);
  create index made_later on eggs using hnsw ((place::vector(3)) vector_cosine_ops) where hen_id > 0`;

const RENAME = "alter table tally rename hens to birds";

async function open(kind = TEST_KIND, scripts = [CREATE]) {
  const place = await emptyPlace(kind);
  const migrationsFolder = writeMigrations(scratchFolder(), scripts);
  if (kind === "embedded") await copyEmptyDatabase(place.dataDir);
  const database = await (place.databaseUrl
    ? openServer(place.databaseUrl, migrationsFolder)
    : openEmbedded(place.dataDir, migrationsFolder));
  onTestFinished(database.close);
  const stream = () => streamBackup({ ...database, migrationsFolder });
  const file = join(scratchFolder(), "backup");
  return { ...database, place, file, stream, run: (script) => database.db.execute(sql.raw(script)) };
}

async function restore({ databaseUrl, dataDir }, file, scripts, more = {}) {
  const migrationsFolder = writeMigrations(scratchFolder(), scripts);
  const { header } = await checkBackup(file);
  const migrations = knownMigrations(migrationsFolder);
  const all = { file, header, dataDir, migrationsFolder, migrations, finish: async () => {}, ...more };
  return databaseUrl ? restoreServer(databaseUrl, all) : restoreEmbedded(all);
}

test("every kind of value comes back, with its sequences, triggers, keys and indexes, and is migrated on", async () => {
  const source = await open();
  await source.run(FILL);
  await source.run("create table of_another_program (id int)");
  await saveBackup(source.file, source.stream);
  expect(statSync(source.file).mode & 0o777).toBe(0o600);
  const { hens, eggs } = await digestTables(source.db);

  const place = await emptyPlace();
  expect((await restore(place, source.file, [CREATE, RENAME])).leftOut).toEqual(["of_another_program"]);
  await lookInto(place, async (db) => {
    expect(await digestTables(db)).toMatchObject({ hens, eggs });
    expect([...(await db.execute("select * from tally"))]).toEqual([{ birds: 4 }]);
    await db.execute("alter table tally rename birds to hens; drop index made_later");
    expect([...(await db.execute("insert into hens default values returning id::int"))]).toEqual([{ id: 5 }]);
    expect([...(await db.execute("select * from tally"))]).toEqual([{ hens: 5 }]);
    await expect(db.execute("delete from hens")).rejects.toMatchObject({ cause: { code: "23503" } });
  });
});

test.each(BOTH_KINDS)("a backup of %s holds one moment, while other work goes on", async (kind) => {
  const source = await open(kind, ["create table a (n int, pad text); create table z (like a)"]);
  await source.run(`insert into a select n, md5(n::text) || md5((-n)::text) from generate_series(1, 6000) n;
    insert into z select * from a; delete from z where n % 3 = 0`);
  const rows = await source.run("select n::text, pad from a union all select n::text, pad from z");

  const chunks = [];
  let rounds = 0;
  for await (const chunk of source.stream()) {
    chunks.push(chunk);
    if (rounds++ > 3) continue;
    for (const table of ["a", "z"]) {
      await source.run(`update ${table} set pad = 'changed' where n % 97 = ${rounds};
        delete from ${table} where n % 89 = ${rounds}; insert into ${table} values (0, 'new')`);
      await source.run(`delete from ${table} where n % 83 = ${rounds}; select 1 / 0`).catch(() => {});
      await source.run(`vacuum ${table}`);
    }
  }
  expect(rounds).toBeGreaterThan(8);
  const lines = gunzipSync(Buffer.concat(chunks)).toString().split("\n");
  expect(lines.filter((line) => line.startsWith("[")).sort()).toEqual(
    rows.map(({ n, pad }) => JSON.stringify([n, pad])).sort(),
  );

  // One that is given up, and one that a table is emptied under, leave nothing behind either.
  for await (const _ of source.stream()) break;
  async function* emptying() {
    for await (const chunk of source.stream()) {
      if (kind === "embedded") await source.run("truncate z");
      yield chunk;
    }
  }
  if (kind === "embedded") await expect(saveBackup(source.file, emptying)).rejects.toThrow("z was rebuilt");
  expect(readdirSync(join(source.file, ".."))).toEqual([]);
  expect([...(await source.run("select tgname from pg_trigger"))]).toEqual([]);
});

test("a file that is damaged, foreign or too new is told from a good one", async () => {
  const source = await open();
  await source.run(FILL);
  const { header } = await saveBackup(source.file, source.stream);
  const good = readFileSync(source.file);
  const text = gunzipSync(good).toString();
  const check = (bytes) => {
    writeFileSync(source.file, bytes);
    return expect(checkBackup(source.file)).rejects;
  };

  for (const length of [0, 5, 100, good.length >> 1, good.length - 9, good.length - 1])
    await check(good.subarray(0, length)).toThrow("damaged or cut short");
  await check(good.with(200, ~good[200])).toThrow("damaged");
  await check(gzipSync(text.replace('["4"]', '["5"]'))).toThrow("damaged");
  await check(gzipSync(text.slice(0, text.lastIndexOf('{"sha256"')))).toThrow("damaged");
  await check(Buffer.concat([good, good])).toThrow("damaged");
  for (const foreign of ["PK\x03\x04 a zip", gzipSync("-- PostgreSQL database dump\n")])
    await check(foreign).toThrow("not a backup of Troupe");
  await check(gzipSync(text.replace('"version":1', '"version":2'))).toThrow(
    "newer version of Troupe, in format 2",
  );

  const known = knownMigrations(writeMigrations(scratchFolder(), [CREATE]));
  const newer = { ...header, migration: { name: "0001_later", count: 2, when: 2 } };
  expect(() => refuseNewer(newer, known)).toThrow('at migration "0001_later"');

  await expect(saveBackup(`${source.file}-2`, source.stream, { spareBytes: 2 ** 60 })).rejects.toThrow(
    "too full",
  );
  expect(readdirSync(join(source.file, ".."))).toEqual(["backup"]);
});

describe.runIf(TEST_SERVER_URL)("on a Postgres server", () => {
  test("one backup comes before a migration, and the earlier version runs on it again", async () => {
    const { place, run, close, db } = await open();
    await run(FILL);
    const before = await digestTables(db);
    await close();
    const backups = join(place.dataDir, "backups");
    const start = (scripts, folder = backups) =>
      openServer(place.databaseUrl, writeMigrations(scratchFolder(), scripts), 2, folder);

    await expect(start([CREATE, "delete from tally; select 1 / 0"])).rejects.toMatchObject({
      code: "migration_failed",
    });
    writeFileSync(join(place.dataDir, "file"), "");
    await expect(start([CREATE, RENAME], join(place.dataDir, "file/backups"))).rejects.toThrow(
      "TROUPE_BACKUP_BEFORE_MIGRATION=off",
    );
    expect(await lookInto(place, digestTables)).toEqual(before);

    const upgrade = [CREATE, `${RENAME}; create table added (id int)`];
    const upgraded = await Promise.all([1, 2, 3].map(() => start(upgrade)));
    expect(readdirSync(backups)).toEqual(["before-migration-0001.troupe-backup"]);
    const file = join(backups, "before-migration-0001.troupe-backup");
    await upgraded[0].db.execute("create table of_another_program (id int)");
    await expect(restore(place, file, [CREATE], { replace: true })).rejects.toMatchObject({ code: "in_use" });
    await Promise.all(upgraded.map((database) => database.close()));
    await expect(start([CREATE])).rejects.toMatchObject({ code: "too_new" });

    await expect(restore(place, file, upgrade)).rejects.toMatchObject({ code: "has_data" });
    const failing = { replace: true, finish: () => Promise.reject(new Error("At the very end")) };
    await expect(restore(place, file, upgrade, failing)).rejects.toThrow("At the very end");
    expect(await lookInto(place, digestTables)).toHaveProperty("added");

    const migrations = knownMigrations(writeMigrations(scratchFolder(), [CREATE]));
    const { kept } = await restore(place, file, upgrade, { replace: true, migrations });
    expect((await checkBackup(kept)).header.migration.count).toBe(2);
    const earlier = await start([CREATE]);
    onTestFinished(earlier.close);
    const { of_another_program, ...tables } = await digestTables(earlier.db);
    expect([tables, of_another_program]).toEqual([before, expect.anything()]);
    expect(existsSync(file)).toBe(true);
  });
});
