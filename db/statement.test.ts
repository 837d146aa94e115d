import { and, eq, isNull, type SQL, sql } from "drizzle-orm";
import { afterAll, expect, test } from "vitest";
import { openTestDatabase } from "../e2e/support/test-database.ts";
import { batching } from "./batching.ts";
import { accounts, people } from "./schema/index.ts";
import { asChanges, isAnyOf, rawStatement, type Slots, statement } from "./statement.ts";

const { db, close } = await openTestDatabase();
afterAll(close);

const add = statement((db, row: Slots<typeof people.$inferInsert>) =>
  db.insert(people).values(row).returning(),
);
const echo = rawStatement(
  ({ value }) => sql`select ${value}::text as value, txid_current()::text as transaction`,
);

test("values stay values from call to call, whatever they hold", async () => {
  for (const value of ["plain", "it's", "$1'); drop table people; --", "\\", ""])
    expect((await echo(db, { value }))[0].value).toBe(value);
});

test("it writes and reads as an ordinary query does, an outer join that finds nothing included", async () => {
  const erasedAt = new Date("2026-01-02T03:04:05.678Z");
  const [ada] = await add(db, { name: "Ada", erasedAt, memoryOff: true, profile: { about: "A bard" } });
  const [bo] = await add(db, { name: "Bo", erasedAt: null, memoryOff: false });
  await db.insert(accounts).values({ personId: ada.id, username: "ada", passwordHash: "-" });
  expect(ada).toMatchObject({ erasedAt, memoryOff: true, profile: { about: "A bard" } });

  const query = (db, which) =>
    db
      .select({ person: people, account: accounts, letters: sql`length(${people.name})`.mapWith(String) })
      .from(people)
      .leftJoin(accounts, eq(accounts.personId, people.id))
      .where(which)
      .orderBy(people.name);
  const read = statement((db, { ids }) => query(db, isAnyOf(people.id, ids)));
  const rows = await read(db, { ids: [ada.id, bo.id] });
  expect(rows.map(({ account }) => account?.username ?? account)).toEqual(["ada", null]);
  expect(rows).toEqual(await query(db, sql`${people.id} in (${ada.id}, ${bo.id})`));
  expect(await read(db, { ids: [] })).toEqual([]);
});

test("a null, a boolean and a piece of SQL each give it another form", async () => {
  const [cleo] = await add(db, { name: "Cleo", timeZone: "Europe/Oslo" });
  const finds = statement(
    (db, { id, zone, where }: Slots<{ id: string; zone: string | null; where?: SQL }>) =>
      db
        .select({ name: people.name })
        .from(people)
        .where(and(eq(people.id, id), zone ? eq(people.timeZone, zone) : isNull(people.timeZone), where)),
  );
  const count = async (input) => (await finds(db, { id: cleo.id, zone: "Europe/Oslo", ...input })).length;
  expect([await count({}), await count({ zone: null }), await count({ zone: "UTC" })]).toEqual([1, 0, 0]);
  expect(await count({ where: eq(people.name, "Cleo") })).toBe(1);
  expect(await count({ where: eq(people.name, "Other") })).toBe(0);
  expect(await count({ where: sql`${people.name} in (${"Other"}, ${"Cleo"})` })).toBe(1);
});

test("it belongs to the transaction that it is given", async () => {
  const [dana] = await add(db, { name: "Dana" });
  const rename = statement((db, { id, ...changes }) =>
    db.update(people).set(asChanges(changes)).where(eq(people.id, id)),
  );
  const undone = db.transaction(async (tx) => {
    await rename(tx, { id: dana.id, name: "Renamed" });
    expect(await tx.$count(people, eq(people.name, "Renamed"))).toBe(1);
    await rename(db, { id: dana.id, name: "Outside" });
  });
  await expect(undone).rejects.toThrow("inside a transaction");
  expect(await db.$count(people, eq(people.name, "Dana"))).toBe(1);
});

test("statements that are begun together go together, and a failure ends with its batch", async () => {
  const together = batching(db);
  const [[one], [two]] = await Promise.all([
    echo(together, { value: "one" }),
    echo(together, { value: "two" }),
  ]);
  expect([one.value, two.value, two.transaction]).toEqual(["one", "two", one.transaction]);

  const fail = rawStatement(({ by }) => sql`select 1 / ${by}::int`);
  await expect(Promise.all([fail(together, { by: 0 }), echo(together, { value: "lost" })])).rejects.toThrow(
    "division by zero",
  );
  const [later] = await echo(together, { value: "later" });
  expect(later.transaction).not.toBe(one.transaction);
});
