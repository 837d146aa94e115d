import { eq, lt, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { modelCalls, people, usageDays } from "../../db/schema/index.ts";
import { seedLedger } from "../../e2e/bench/seed-ledger.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { forecastMonth } from "./forecast-month.ts";
import { reportUsage } from "./report-usage.ts";
import { storeUsageDays } from "./store-days.ts";
import { usageReportSchema } from "./usage-schema.ts";

const daysAgo = (days: number) => new Date(Date.now() - days * 86_400_000);

test("stored days give the same reports as the calls, in any time zone and by either way of asking", async () => {
  const t = await startInProcess();
  const { db } = t;
  const { services } = t.troupe();
  // Its own chores would store days at a moment of their choosing.
  await t.troupe().stop();
  await db.insert(people).values(Array.from({ length: 400 }, (_, at) => ({ name: `Member ${at}` })));
  await seedLedger(db, 2000, 9);
  await db.update(modelCalls).set({ personId: null }).where(eq(modelCalls.purpose, "summary"));

  const now = new Date();
  const actor = { personId: services.home.ownerId, via: "session" as const, isOwner: true, roles: new Map() };
  const caller = { ...services, actor, signal: new AbortController().signal };
  const views = [
    { period: "7d", by: "person" },
    { period: "7d", by: "server" },
    { period: "7d", model: "large", purse: "owner", by: "purpose" },
    { period: "year", purpose: "summary" },
  ].map((view) => usageReportSchema.parse(view));
  const read = (databaseKind: "postgres" | "embedded" = "postgres", some = views) =>
    Promise.all(
      some.flatMap((view) => [
        reportUsage({ ...caller, databaseKind }, view, now),
        forecastMonth({ ...caller, databaseKind }, view, now),
      ]),
    );

  const fromCalls = await read();
  expect(fromCalls[0]).toMatchObject({
    groups: { length: 200 },
    groupCount: expect.toSatisfy((n) => n > 200),
  });
  await storeUsageDays(services);
  expect(await db.$count(usageDays)).toBeGreaterThanOrEqual(7);
  expect(await read()).toEqual(fromCalls);
  expect(await read("embedded", views.slice(0, 2))).toEqual(fromCalls.slice(0, 4));

  await db.execute(
    sql`update settings set values = values || '{"timeZone": "Asia/Kathmandu"}' where space_id is null`,
  );
  const fromOtherDays = await read();
  await storeUsageDays(services);
  expect(await read()).toEqual(fromOtherDays);

  // The stored days are what is read.
  await db
    .update(modelCalls)
    .set({ inputTokens: 0 })
    .where(lt(modelCalls.createdAt, daysAgo(3)));
  expect((await read("postgres", views.slice(2, 3)))[0]).toEqual(fromOtherDays[4]);

  // No day is kept from one with an open call onward, nor one that the ledger is about to forget.
  await db.insert(modelCalls).values([
    { purpose: "reply", modelName: "large", state: "reserved", createdAt: daysAgo(395) },
    { purpose: "reply", modelName: "large", state: "complete", createdAt: daysAgo(420) },
  ]);
  await storeUsageDays(services);
  const kept = await db.select().from(usageDays);
  expect(kept.length).toBeGreaterThan(0);
  expect(kept.filter(({ startsAt, endsAt }) => startsAt < daysAgo(400) || endsAt > daysAgo(395))).toEqual([]);
});
