// A scrape of /api/metrics on the large database: `npm run bench -- scrape-speed`.
import { measureInstallation } from "../../server/monitoring/measure-installation.ts";
import { openBench } from "./open-bench.ts";
import { openLarge } from "./open-large.ts";

const SCRAPES = 31;

await using bench = await openBench(await openLarge());
const { services } = bench;
const times: number[] = [];
for (let done = 0; done < SCRAPES; done++) {
  const start = performance.now();
  await services.metrics.scrape(() => measureInstallation(services));
  times.push(performance.now() - start);
}
times.sort((a, b) => a - b);
const [median, slowest] = [times[(SCRAPES - 1) / 2], times.at(-1)].map((ms) => ms.toFixed(1));
console.log(
  `\nA scrape of a million messages, ${services.databaseKind}: median ${median} ms, slowest ${slowest} ms`,
);
