import { expect, test } from "vitest";
import { modelCalls, people, personas, spaces } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { forecastMonth } from "./forecast-month.ts";
import type { Grouping } from "./usage-schema.ts";

type Call = typeof modelCalls.$inferInsert;

const APRIL = { period: "custom", from: "2026-04-01", to: "2026-04-30" } as const;

test("the ledger is summed, split, forecast and exported, each server apart", async () => {
  const t = await startInProcess();
  const [inn] = await t.db.insert(spaces).values({ name: "Inn", status: "accepted" }).returning();
  const [ada, bo] = await t.db
    .insert(people)
    .values([{ name: "=cmd|Ada" }, { name: "Bo" }])
    .returning();
  const call = (day: number, fields: Partial<Call>): Call => ({
    ...{ purpose: "reply", state: "complete", modelName: "big", spaceId: inn.id, personId: ada.id },
    createdAt: new Date(Date.UTC(2026, 3, day, 12)),
    ...fields,
  });
  await t.db.insert(modelCalls).values([
    call(1, {
      cost: 3e9,
      inputTokens: 1000,
      cacheReadTokens: 800,
      outputTokens: 50,
      cacheSaved: 500,
      routingCouldSave: 70,
    }),
    call(9, { cost: 7e9, modelName: "small", inputTokens: 10, cacheSaved: -100, routingSaved: 40 }),
    call(9, { cost: 14e9, ownKey: true, inputTokens: 20, cacheSaved: 9 }),
    call(9, { cost: null, modelName: "unpriced", state: "cancelled", inputTokens: 5, estimated: true }),
    call(9, { cost: null, state: "failed", errorKind: "rate_limit", firstTokenMs: 1 }),
    call(9, { cost: 99e9, state: "reserved", inputTokens: 99_000 }),
    call(9, { cost: 0, purpose: "embedding", personId: null, firstTokenMs: 1 }),
    call(0, { cost: 5e9 }),
    // More than a page of the export, all in one instant.
    ...Array.from({ length: 1100 }, (_, at) =>
      call(2, { spaceId: t.homeId, personId: bo.id, cost: 1, firstTokenMs: (at + 1) * 10 }),
    ),
  ]);

  const all = await t.api.usage.report.query({ ...APRIL, by: "server" });
  expect(all.totals).toMatchObject({
    ...{
      calls: 1106,
      failed: 1,
      cancelled: 1,
      unpriced: 1,
      estimated: 1,
      inputTokens: 1035,
      cacheReadTokens: 800,
    },
    owner: { cost: 10e9 + 1100, cacheSaved: 400, routingSaved: 40, routingCouldSave: 70 },
    server: { cost: 14e9, cacheSaved: 9 },
    errors: [{ kind: "rate_limit", calls: 1 }],
  });
  const { median, p95 } = all.totals.latency.firstToken;
  expect(Math.abs(Number(median) / 5500 - 1)).toBeLessThan(0.0101);
  expect(Math.abs(Number(p95) / 10_450 - 1)).toBeLessThan(0.0101);
  expect(all.series[8].latency.firstToken.median).toBeNull();
  expect(all.groups.map(({ named, calls }) => [named?.name, calls])).toEqual([
    ["Inn", 6],
    ["Home", 1100],
  ]);
  expect(all.series.slice(0, 3).map(({ parts }) => parts.map(({ owner }) => owner.cost))).toEqual([
    [3e9, 0, 0],
    [0, 1100, 0],
    [0, 0, 0],
  ]);

  const admin = await t.signedInAs({ [inn.id]: "admin", [t.homeId]: "moderator" });
  const ofInn = (filter: object) => admin.api.usage.report.query({ ...APRIL, spaceId: inn.id, ...filter });
  expect((await ofInn({ by: "person" })).groups.map(({ named }) => named?.name)).toEqual([
    ada.name,
    undefined,
  ]);
  expect((await ofInn({ model: "big", purse: "owner", purpose: "reply" })).totals.calls).toBe(2);
  expect((await ofInn({ personId: ada.id })).filterNames.person).toBe(ada.name);
  expect(await ofInn({ personId: bo.id })).toMatchObject({
    totals: { calls: 0 },
    filterNames: { person: undefined },
  });
  await expect(ofInn({ spaceId: undefined })).rejects.toThrow("Only the owner");
  await expect(ofInn({ spaceId: t.homeId })).rejects.toThrow("Only an admin");

  const actor = { personId: ada.id, via: "session" as const, isOwner: true, roles: new Map() };
  const caller = { ...t.troupe().services, actor, signal: new AbortController().signal };
  expect(
    await forecastMonth(caller, { period: "month", spaceId: inn.id }, new Date("2026-04-11T00:00Z")),
  ).toMatchObject({
    ...{ basisDays: 7, daysLeft: 20 },
    owner: { soFar: 10e9, daily: 1e9, expected: 30e9 },
    server: { soFar: 14e9, daily: 2e9, expected: 54e9 },
  });
  // Two days after the first call, the average is over two days and not seven.
  const young = await forecastMonth(
    caller,
    { period: "month", spaceId: t.homeId },
    new Date("2026-04-04T12:00Z"),
  );
  expect(young).toMatchObject({ basisDays: 2, owner: { daily: 550 } });

  const address = `/api/usage/export?${new URLSearchParams(APRIL)}`;
  const lines = async (response: Response) => (await response.text()).trimEnd().split("\r\n");
  const [header, ...rows] = await lines(await t.request(address));
  expect(header).toMatch(/^"time_utc","server",.*"cost_usd"/);
  expect(new Set(rows).size).toBe(1106);
  expect(rows).toHaveLength(1106);
  const innRows = await lines(await admin.request(`${address}&spaceId=${inn.id}`));
  expect(innRows).toHaveLength(7);
  expect(innRows).toContain(
    `"2026-04-09T12:00:00.000Z","Inn",,"'=cmd|Ada","small","reply","owner","complete",,10,0,0,0,0,false,7.000000000,-0.000000100,0.000000040,0.000000000,,`,
  );
  expect((await admin.request(address)).status).toBe(403);
  expect((await t.request("/api/usage/export?period=custom&from=yesterday")).status).toBe(400);
});

test("every figure is given for the period, for each day and for each group", async () => {
  const t = await startInProcess();
  const [wren] = await t.db.select().from(personas);
  const call = (day: number, modelName: string, fields: Partial<Call>): Call => ({
    ...{ purpose: "reply", state: "complete", modelName, spaceId: t.homeId },
    createdAt: new Date(Date.UTC(2026, 3, day, 12)),
    ...fields,
  });
  const tokens = {
    inputTokens: 900,
    outputTokens: 70,
    cacheReadTokens: 500,
    cacheWriteTokens: 300,
    reasoningTokens: 20,
  };
  await t.db
    .insert(modelCalls)
    .values([
      call(1, "a", { ...tokens, personaId: wren.id, cost: 60, firstTokenMs: 10, durationMs: 30 }),
      call(2, "a", { state: "failed", errorKind: "quota", personaId: wren.id, durationMs: 1 }),
      call(2, "b", { purpose: "summary", cost: 50, outputTokens: 5, firstTokenMs: 20, durationMs: 40 }),
      ...["c", "d", "e", "f"].map((name, at) => call(3, name, { cost: 40 - at * 10 })),
    ]);
  const split = (by: Grouping) => t.api.usage.report.query({ ...APRIL, by });
  const costs = async (by: Grouping) =>
    (await split(by)).groups.map(({ named, owner }) => [named?.name, owner.cost]);

  const { totals, series } = await split("model");
  expect(totals).toMatchObject({
    ...tokens,
    outputTokens: 75,
    latency: { duration: { median: 30, p95: 40 } },
  });
  expect(series.slice(0, 2)).toMatchObject([
    { ...tokens, failed: 0, latency: { firstToken: { median: 10 }, duration: { median: 30 } } },
    { outputTokens: 5, failed: 1, latency: { firstToken: { median: 20 }, duration: { median: 40 } } },
  ]);
  expect(series[1].parts.map(({ failed }) => failed)).toEqual([1, 0, 0, 0, 0]);
  // The four dearest have a part each, and the rest share one.
  expect(series[2].parts.map(({ owner }) => owner.cost)).toEqual([0, 0, 40, 30, 30]);
  expect(await costs("persona")).toEqual([
    [undefined, 150],
    [wren.name, 60],
  ]);
  expect(await costs("purpose")).toEqual([
    ["reply", 160],
    ["summary", 50],
  ]);
  expect(await t.api.usage.report.query({ ...APRIL, personaId: wren.id })).toMatchObject({
    totals: { calls: 2 },
    filterNames: { persona: wren.name },
  });
});
