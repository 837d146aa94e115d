// The Usage page on a million calls: `npm run bench -- usage-speed`. It uses Postgres if TEST_DATABASE_URL is set.
import { people } from "../../db/schema/index.ts";
import { appRouter } from "../../server/trpc/router.ts";
import { exportUsage } from "../../server/usage/export-usage.ts";
import { storeUsageDays } from "../../server/usage/store-days.ts";
import { openTestDatabase } from "../support/test-database.ts";
import { longestWait } from "./longest-wait.ts";
import { addSpace, openBench } from "./open-bench.ts";
import { seedLedger } from "./seed-ledger.ts";

const CALLS = 1_000_000;

await using bench = await openBench(await openTestDatabase());
const { services } = bench;
const { db } = services;
let spaceId = "";
for (let at = 0; at < 19; at++) spaceId = await addSpace(services, `Server ${at}`);
await db.insert(people).values(Array.from({ length: 2000 }, (_, at) => ({ name: `Member ${at}` })));
// The worst case: every call falls in the period that is shown.
await seedLedger(db, CALLS, 29);
await storeUsageDays(services);

const actor = { personId: services.home.ownerId, via: "session" as const, isOwner: true, roles: new Map() };
const caller = { ...services, actor, signal: new AbortController().signal };
const { usage } = appRouter.createCaller(caller);
const callsIn = async (report: ReturnType<typeof usage.report>) => (await report).totals.calls;

const cases: Record<string, () => Promise<number | undefined>> = {
  "30 days, by model": () => callsIn(usage.report({})),
  "30 days, by person": () => callsIn(usage.report({ by: "person" })),
  "30 days, one server": () => callsIn(usage.report({ spaceId })),
  "52 weeks, by model": () => callsIn(usage.report({ period: "year" })),
  today: () => callsIn(usage.report({ period: "today" })),
  forecast: () => usage.forecast({}).then(() => undefined),
  async export() {
    let lines = 0;
    for await (const chunk of (await exportUsage(caller, { period: "30d" })).bytes)
      lines += Buffer.from(chunk).toString("latin1").split("\n").length - 1;
    return lines - 1;
  },
};

console.log(
  `\nUsage of ${CALLS} calls in 30 days, 20 servers and 2,000 people, ${services.databaseKind}, one try`,
);
const rows: Record<string, object> = {};
for (const [name, run] of Object.entries(cases)) {
  const start = performance.now();
  const work = run();
  const waited = await longestWait(db, work);
  rows[name] = {
    calls: (await work) ?? "",
    ms: Math.round(performance.now() - start),
    "another query's longest wait": waited,
  };
}
console.table(rows);
