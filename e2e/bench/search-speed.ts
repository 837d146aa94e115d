// On the Postgres server in TEST_DATABASE_URL, or else embedded.
import { openTestDatabase } from "../support/test-database.ts";
import { openBench } from "./open-bench.ts";
import { seedServer, timeSearches } from "./time-searches.ts";

const MEMORIES = 100_000;

await using bench = await openBench(await openTestDatabase());
const { services } = bench;
console.log(
  `\nSearch among ${MEMORIES.toLocaleString("en")} memories of one server, ${services.databaseKind}, in ms`,
);
console.table(await timeSearches(services, await seedServer(services, MEMORIES)));
