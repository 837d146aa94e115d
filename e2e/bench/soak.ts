import { setTimeout as sleep } from "node:timers/promises";
import postgres from "postgres";
import { createMigratedDatabase, TEST_SERVER_URL } from "../support/test-database.ts";
import { judge, round } from "./report.ts";
import { startMeasured } from "./speed/contenders.ts";
import { setStage } from "./speed/stage.ts";

const TURNS = Number(process.env.BENCH_TURNS ?? 10_000);
const STEPS = 10;
const CHANNELS = 10;
const MOST_KB = 20;
/** Caches of token counts fill and turn over, so the heap is compared between the last steps and earlier ones. */
const MOST_GROWTH_MB = 5;

if (!TEST_SERVER_URL) {
  console.log("\nSoak: skipped, because it needs a Postgres server in TEST_DATABASE_URL.");
  process.exit(0);
}

await using stack = new AsyncDisposableStack();
const { url } = stack.adopt(await createMigratedDatabase(TEST_SERVER_URL), ({ drop }) => drop());
const sql = stack.adopt(postgres(url, { max: 1 }), (client) => client.end());
const stage = await setStage(stack);
const channels = Array.from({ length: CHANNELS }, (_, nth) => stage.tavern.addChannel(`room-${nth}`));
const { probe, output } = await startMeasured(stack, stage, { kind: "postgres", env: { DATABASE_URL: url } });

const diskBytes = async () =>
  Number((await sql`select pg_database_size(current_database()) as size`)[0].size);

const steps = [];
let diskBefore = await diskBytes();
const diskAtStart = diskBefore;
for (let step = 1; step <= STEPS; step++) {
  const start = performance.now();
  await Promise.all(
    channels.map(async (channel) => {
      for (let turn = 0; turn < TURNS / STEPS / CHANNELS; turn++) await stage.converse(channel);
    }),
  );
  const perSecond = TURNS / STEPS / ((performance.now() - start) / 1000);
  await sleep(2000);
  const disk = await diskBytes();
  steps.push({
    turns: (step * TURNS) / STEPS,
    "turns a second": round(perSecond),
    "heap, MB": round((await probe.ask("heap")) / 1e6),
    "disk, kB a turn": round((disk - diskBefore) / 1000 / (TURNS / STEPS)),
  });
  diskBefore = disk;
  if (process.env.PROFILE_DIR && [2, STEPS].includes(step))
    await probe.ask("saveHeap", `${process.env.PROFILE_DIR}/soak-${step}.heapsnapshot`);
}

console.log(
  `\n${TURNS} turns in ${CHANNELS} channels, on Postgres. The heap is read after a full collection`,
);
console.table(steps);
const largest = await sql`
  select relname as name, pg_table_size(relid)::float8 as rows, pg_indexes_size(relid)::float8 as indexes
  from pg_stat_user_tables order by pg_total_relation_size(relid) desc limit 8`;
const perTurn = (bytes: number) => round(bytes / 1000 / TURNS);
console.table(
  Object.fromEntries(
    largest.map(({ name, rows, indexes }) => [
      name,
      { "rows, kB a turn": perTurn(rows), indexes: perTurn(indexes) },
    ]),
  ),
);

const highest = (some: typeof steps) => Math.max(...some.map((step) => step["heap, MB"]));
const growth = round(highest(steps.slice(-3)) - highest(steps.slice(1, 4)));
const [{ failed }] = await sql`select count(*)::int as failed from runs where state <> 'done'`;
console.log(`Heap grew by ${growth} MB. ${judge(growth <= MOST_GROWTH_MB, `At most ${MOST_GROWTH_MB} MB`)}`);
console.log(
  `Disk: ${perTurn(diskBefore - diskAtStart)} kB a turn. ${judge(perTurn(diskBefore - diskAtStart) <= MOST_KB, `${MOST_KB} kB`)}`,
);
console.log(`${failed} replies failed. ${judge(failed === 0 && !/\berror\b/i.test(output()), "None")}`);
