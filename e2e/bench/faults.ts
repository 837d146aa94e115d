// `npm run bench -- faults [--seed 1] [--messages 1000]`. docs/faults.md describes it.
import { mkdtempSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { z } from "zod";
import { SUPERSEDED } from "../../server/runs/stop-runs.ts";
import { checkOutcomes, REPLIED } from "../faults/check-outcomes.ts";
import { DISCORD_MISHAPS } from "../faults/disturb-discord.ts";
import { findPostgres, startOwnPostgres } from "../faults/own-postgres.ts";
import { type FaultRun, runFaults } from "../faults/run-faults.ts";
import { MODEL_MISHAPS } from "../faults/script-model.ts";
import { BLOWS, type Blow } from "../faults/strike.ts";
import { timeRestarts } from "../faults/time-restarts.ts";
import { judge, percent } from "./report.ts";

const RESTART_MS = 15_000;
/** Of the calls. Some are lost by design: every model refuses one question in a hundred. */
const LEAST_ANSWERED = 0.95;
const SECONDS_A_BLOW = 8;

function fail(message: string): never {
  console.error(message);
  process.exit(1);
}

function readOptions() {
  const text = { type: "string" } as const;
  const flags = { seed: text, messages: text, rate: text, "no-baseline": { type: "boolean" } } as const;
  const whole = (least: number, usual: number) =>
    z.coerce.number().int().min(least).max(50_000).default(usual);
  const schema = z.object({ seed: whole(0, 1), messages: whole(1, 1000), rate: whole(1, 8) });
  try {
    const { values } = parseArgs({ options: flags });
    return { ...schema.parse(values), baseline: !values["no-baseline"] };
  } catch (error) {
    return fail(error instanceof z.ZodError ? z.prettifyError(error) : String(Object(error).message));
  }
}

async function play(run: FaultRun) {
  const result = await runFaults(run);
  const { outcomes, violations, calls } = checkOutcomes(result.evidence);
  const restarts = timeRestarts(result.evidence.generations, result.outages).toSorted((a, b) => a - b);
  const replied = [...calls.values()].filter(({ key }) => outcomes.get(key) === REPLIED);
  const cutAfterPosting = replied.filter(({ generations, posts }) =>
    generations.some(({ cutAt, text }) => cutAt && posts[0]?.versions.some((one) => text.startsWith(one))),
  );
  const counts = new Map([
    ["messages", result.evidence.asked.length],
    ["personas called", calls.size],
    ...[...Map.groupBy(outcomes.values(), (outcome) => outcome)]
      .map(([outcome, all]) => [`outcome: ${outcome.slice(0, 70)}`, all.length] as const)
      .toSorted((a, b) => b[1] - a[1]),
    ["replies through a webhook", replied.filter(({ posts }) => posts[0]?.speaker).length],
    ["replies in several messages", replied.filter(({ posts }) => posts.length > 1).length],
    ["replies edited as they grew", replied.filter(({ posts }) => posts[0]?.versions.length > 1).length],
    ["replies after an approval", replied.filter(({ asked }) => asked.needsApproval).length],
    ["replies to messages sent during downtime", replied.filter(({ asked }) => asked.duringDowntime).length],
    ["replies cut off by a kill and begun again", restarts.length],
    ["of those, edited over what they had posted", cutAfterPosting.length],
    ["violations", violations.length],
    ["seconds", Math.round(result.ms / 1000)],
    ...[...result.faults].toSorted().map(([fault, count]) => [`fault: ${fault}`, count] as const),
  ]);
  const problems = [...violations.map(({ rule, about }) => `${rule}: ${about}`), ...result.crashes];
  if (problems.length > 0) {
    const folder = mkdtempSync(join(tmpdir(), "troupe-faults-"));
    writeFileSync(
      join(folder, "evidence.json"),
      JSON.stringify({ ...result.evidence, outages: result.outages }),
    );
    writeFileSync(join(folder, "troupe.log"), result.log);
    console.log(`${problems.slice(0, 30).join("\n")}\nThe evidence and the logs are in ${folder}.`);
  }
  const answered = [...outcomes.values()].filter((outcome) => outcome === REPLIED || outcome === SUPERSEDED);
  return { counts, problems, restarts, share: answered.length / calls.size };
}

const { seed, messages, rate, baseline } = readOptions();
const bin =
  findPostgres() ??
  fail(
    "The fault run needs Postgres with pgvector. Put initdb and pg_ctl on the PATH, or name their folder in POSTGRES_BIN.",
  );
// So that the handlers of "exit" stop what was started.
for (const signal of ["SIGINT", "SIGTERM"]) process.on(signal, () => process.exit(1));
await using postgres = await startOwnPostgres(bin);

const calm: FaultRun = {
  ...{ seed, messages, perSecond: rate, servers: 5, postgres, patienceMs: 60_000, oneIn: 14 },
  roles: ["gateway", "gateway", "worker", "worker"],
  ...{ blows: [], discordMishaps: [], modelMishaps: [] },
};
const kinds = Object.keys(BLOWS) as Blow[];
const rounds = Math.max(1, Math.round(messages / rate / SECONDS_A_BLOW / kinds.length));
const blows = Array.from({ length: rounds }, () => kinds).flat();

console.log(
  `\nFault run: seed ${seed}, ${messages} messages at ${rate} a second, two gateways and two workers`,
);
const before = baseline ? await play(calm) : undefined;
const after = await play({ ...calm, blows, discordMishaps: DISCORD_MISHAPS, modelMishaps: MODEL_MISHAPS });

console.log(`${"".padEnd(82)}${before ? "no faults" : ""}   faults`);
for (const row of new Set([...after.counts.keys(), ...(before?.counts.keys() ?? [])])) {
  const cells = [before, after].flatMap((run) => (run ? String(run.counts.get(row) ?? 0).padStart(9) : []));
  console.log(row.padEnd(82) + cells.join(""));
}
const { restarts } = after;
const [median, longest] = [restarts[restarts.length >> 1], restarts.at(-1)].map((ms = 0) =>
  (ms / 1000).toFixed(1),
);
const isClean = after.problems.length + (before?.problems.length ?? 0) === 0;
console.log(judge(isClean, "One outcome each, in order, nothing twice or left half said"));
console.log(
  judge(
    restarts.length > 0 && restarts.every((ms) => ms <= RESTART_MS),
    `Begun again after ${median} s at the median and ${longest} s at most, against ${RESTART_MS / 1000} s`,
  ),
);
const calmly = before ? ` (${percent(before.share)} without faults)` : "";
console.log(
  judge(
    after.share >= LEAST_ANSWERED,
    `Answered, alone or with its person's next message: ${percent(after.share)}${calmly}, against ${percent(LEAST_ANSWERED)}`,
  ),
);
