import { sql } from "drizzle-orm";
import { bigint, customType, jsonb, pgTable, text, timestamp, vector } from "drizzle-orm/pg-core";
import { fromDrizzle, PgBoss } from "pg-boss";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { openTestDatabase } from "../e2e/support/test-database.ts";

const bytea = customType({ dataType: () => "bytea" });
const samples = pgTable("samples", {
  tagList: text().array(),
  bytes: bytea(),
  document: jsonb(),
  seenAt: timestamp({ withTimezone: true }),
  big: bigint({ mode: "bigint" }),
  embedding: vector({ dimensions: 3 }),
});

let database;
let db;

beforeAll(async () => {
  database = await openTestDatabase();
  db = database.db;
  await db.execute(sql`
    create table samples (tag_list text[], bytes bytea, document jsonb, seen_at timestamptz, big bigint, embedding vector(3));
    create table numbers (n int primary key)`);
});
afterAll(() => database.close());

const stored = async (n) => (await db.execute(sql`select 1 from numbers where n = ${n}`)).length === 1;

describe("values", () => {
  test("come back as they went in", async () => {
    const row = {
      tagList: ["a,b", 'say "hi"', "NULL", "back\\slash", "🎭"],
      bytes: Buffer.from([0, 88, 255]),
      document: { list: [1, null, { text: "é" }] },
      seenAt: new Date("2024-02-29T23:59:59.123Z"),
      big: 2n ** 62n + 1n,
      embedding: [1, 0.5, -2],
    };
    expect(await db.insert(samples).values(row).returning()).toStrictEqual([row]);
  });

  test("have the same shapes in raw SQL on both backends", async () => {
    const [row] = await db.execute(sql`
      select count(*) as count, array[1, 2] as ints, array['a'] as texts, '\\x01'::bytea as bytes,
        '{"a":1}'::jsonb as document, timestamptz '2024-01-02 03:04:05+02' as at`);
    expect(row).toStrictEqual({
      count: "1",
      ints: [1, 2],
      texts: ["a"],
      bytes: Buffer.from([1]),
      document: { a: 1 },
      at: "2024-01-02 01:04:05+00",
    });
  });

  test("may be large", async () => {
    const bytes = Buffer.alloc(10_000_000, "X");
    const [row] = await db.insert(samples).values({ bytes }).returning();
    expect(bytes.equals(row.bytes)).toBe(true);
  });
});

describe("transactions", () => {
  test("stay apart from each other and from failing queries", async () => {
    const numbers = Array.from({ length: 40 }, (_, index) => index);
    await Promise.allSettled(
      numbers.flatMap((n) => [
        db.transaction(async (tx) => {
          await tx.execute(sql`insert into numbers values (${n})`);
          if (n % 2) tx.rollback();
        }),
        db.execute(sql`select 1 / ${0}::int`),
      ]),
    );
    expect(await Promise.all(numbers.map(stored))).toEqual(numbers.map((n) => n % 2 === 0));
  });

  test("refuse `db`, which would deadlock", async () => {
    const refusal = { cause: { message: expect.stringContaining("inside a transaction") } };
    await expect(db.transaction(() => db.execute(sql`select 1`))).rejects.toMatchObject(refusal);
    await expect(db.transaction(() => db.transaction(async () => {}))).rejects.toThrow(
      "inside a transaction",
    );
  });

  test("leave `db` free for work that outlives them", async () => {
    const committed = Promise.withResolvers();
    let afterwards;
    await db.transaction(async (tx) => {
      await tx.execute(sql`insert into numbers values (100)`);
      afterwards = committed.promise.then(() => stored(100));
    });
    committed.resolve();
    expect(await afterwards).toBe(true);
  });
});

describe("notifications", () => {
  test("arrive on their own channel, and only on commit", async () => {
    const heard = [];
    await database.listen("Mixed case", (payload) => heard.push(payload));
    const notify = (channel, payload) => sql`select pg_notify(${channel}, ${payload})`;

    await db.execute(notify("other", "elsewhere"));
    await db
      .transaction(async (tx) => {
        await tx.execute(notify("Mixed case", "rolled back"));
        tx.rollback();
      })
      .catch(() => {});
    await db.transaction((tx) => tx.execute(notify("Mixed case", "committed")));
    await expect.poll(() => heard).toEqual(["committed"]);
  });

  test.runIf(process.env.TEST_DATABASE_URL)("resume after a lost connection, and say so", async () => {
    const heard = [];
    await database.listen(
      "resumed",
      (payload) => heard.push(payload),
      () => heard.push("reconnected"),
    );
    await db.execute(sql`
      select pg_terminate_backend(pid) from pg_stat_activity
      where datname = current_database() and query ilike 'listen %'`);
    await expect.poll(() => heard).toEqual(["reconnected"]);
    await db.execute(sql`notify resumed, 'again'`);
    await expect.poll(() => heard).toEqual(["reconnected", "again"]);
  });
});

describe("pg-boss", () => {
  const errors = [];
  let boss;

  beforeAll(async () => {
    boss = new PgBoss(database.bossOptions).on("error", (error) => errors.push(error));
    await boss.start();
    await boss.createQueue("turns", { policy: "key_strict_fifo", heartbeatSeconds: 10, retryDelay: 0 });
    await boss.getBlockedKeys("turns");
  });
  afterAll(() => boss.stop());

  test("enqueues with a transaction, retries and settles", async () => {
    const send = (tx, data) => boss.send("turns", data, { singletonKey: "a", db: fromDrizzle(tx, sql) });
    await db
      .transaction(async (tx) => {
        await send(tx, { n: 0 });
        tx.rollback();
      })
      .catch(() => {});
    await db.transaction((tx) => send(tx, { n: 1 }));
    await boss.send("turns", { n: 2 }, { singletonKey: "a", startAfter: new Date() });
    const fetch = () => boss.fetch("turns", { batchSize: 10, includeMetadata: true });

    const first = await fetch();
    expect(first).toMatchObject([{ data: { n: 1 }, createdOn: expect.any(Date) }]);
    await boss.touch("turns", first);
    await boss.fail("turns", first[0], new Error("try again"));

    const retry = await fetch();
    expect(retry).toMatchObject([{ data: { n: 1 }, retryCount: 1 }]);
    await boss.deleteJob("turns", retry[0]);
    expect(await fetch()).toMatchObject([{ data: { n: 2 } }]);

    await boss.supervise();
    expect(errors).toEqual([]);
  });

  test("a failed script does not spoil the next query", async () => {
    const script = database.bossOptions.db.executeSql("begin; select 1 / 0; commit");
    const [failed, next] = await Promise.allSettled([script, db.execute(sql`select 1 as one`)]);
    expect(failed.status).toBe("rejected");
    expect([...next.value]).toEqual([{ one: 1 }]);
  });
});
