// Every page's data on the large database: `npm run bench -- page-speed`. It uses Postgres if TEST_DATABASE_URL is set.
import type { Size } from "./large/plan.ts";
import { openBench } from "./open-bench.ts";
import { openLarge } from "./open-large.ts";
import { setScene } from "./pages/set-scene.ts";
import { timeView } from "./pages/time-view.ts";
import { QUERIES, viewsOf } from "./pages/views.ts";
import { judge, median } from "./report.ts";
import { LARGE, SMALL } from "./seed-large.ts";

const TRIES = 5;
const MAX_MS = 300;

const wholeMedian = (times: number[]) => Math.round(median(times));

/** By view, the tries of each role that may open it. */
async function measure(size: Size) {
  await using bench = await openBench(await openLarge(size), { TROUPE_EMBEDDINGS: "off" });
  const views = new Map<string, Map<string, number[]>>();
  const asked = new Set<string>();
  for (const visitor of await setScene(bench)) {
    for (const [name, view] of Object.entries(viewsOf(visitor.scene))) {
      for (const path of Object.keys(view)) asked.add(path);
      const times = await timeView(visitor, view, TRIES);
      if (times.length > 0) views.set(name, (views.get(name) ?? new Map()).set(visitor.role, times));
    }
  }
  return { views, asked, kind: bench.services.databaseKind };
}

const small = await measure(SMALL);
const large = await measure(LARGE);

const rows: Record<string, object> = {};
const slow: string[] = [];
for (const [name, byRole] of large.views) {
  const medians = Array.from(byRole, ([role, times]) => [role, wholeMedian(times)] as const);
  if (medians.some(([, ms]) => ms > MAX_MS)) slow.push(name);
  rows[name] = {
    "near-empty": Math.max(...Array.from(small.views.get(name)?.values() ?? [], wholeMedian)),
    ...Object.fromEntries(medians),
    worst: Math.round(Math.max(...[...byRole.values()].flat())),
  };
}
console.log(
  `\nA page's data in ms, on ${LARGE.messages} messages in ${LARGE.spaces} servers, ${large.kind}. Medians of ${TRIES} tries,`,
  `the first included. Near-empty is the slowest role's on ${SMALL.messages} messages.`,
);
console.table(rows, ["near-empty", "owner", "admin", "moderator", "member", "worst"]);
console.log(judge(slow.length === 0, `Every median within ${MAX_MS} ms`), slow.join("; "));
const forgotten = QUERIES.filter((path) => !large.asked.has(path));
console.log(
  judge(forgotten.length === 0, "Every query is in a view of pages/views.ts"),
  forgotten.join(", "),
);
