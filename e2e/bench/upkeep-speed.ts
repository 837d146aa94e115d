// Chores and deletions on the large database: `npm run bench -- upkeep-speed`. It uses Postgres if TEST_DATABASE_URL is set.
import { upkeepTasks } from "./large/upkeep.ts";
import { longestWait } from "./longest-wait.ts";
import { openBench } from "./open-bench.ts";
import { openLarge } from "./open-large.ts";
import { LARGE } from "./seed-large.ts";

await using bench = await openBench(await openLarge(), { TROUPE_EMBEDDINGS: "off" });
const { services } = bench;

const rows: Record<string, object> = {};
for (const [name, prepare] of Object.entries({
  ...upkeepTasks(services),
  "start-up": async () => bench.start,
})) {
  const run = await prepare();
  const start = performance.now();
  const work = run();
  const waited = await longestWait(services.db, work);
  rows[name] = { ms: Math.round(performance.now() - start), "another query's longest wait": waited };
}
console.log(
  `\nUpkeep of ${LARGE.messages} messages in ${LARGE.spaces} servers, ${services.databaseKind}, one try`,
);
console.table(rows);
