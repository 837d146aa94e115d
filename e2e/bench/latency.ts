// From a Discord event to the provider's request.
import { isWanted, judge, median, rank, round } from "./report.ts";
import { KINDS, startMeasured, startRelay } from "./speed/contenders.ts";
import { type Stage, setStage } from "./speed/stage.ts";
import { startOnLarge } from "./speed/start-large.ts";
import { timeTurn } from "./speed/time-turns.ts";

/** It fills the history window, and lets V8 and Postgres settle on their code and plans. */
const WARM_UP = 200;
const ROUNDS = 10;
const TURNS_A_ROUND = 15;

await using stack = new AsyncDisposableStack();
const ROWS = {
  Relay: (stage: Stage) => startRelay(stack, stage),
  ...(KINDS.includes("postgres") && {
    Postgres: (stage: Stage) => startMeasured(stack, stage, { kind: "postgres" }),
    "Postgres, local embeddings": (stage: Stage) =>
      startMeasured(stack, stage, { kind: "postgres", embeddings: true }),
    "Postgres, 1,000,000 messages": (stage: Stage) => startOnLarge(stack, stage, "mean"),
    "Postgres, 1,000,000, in the largest server": (stage: Stage) => startOnLarge(stack, stage, "largest"),
  }),
  Embedded: (stage: Stage) => startMeasured(stack, stage, { kind: "embedded" }),
  "Embedded, local embeddings": (stage: Stage) =>
    startMeasured(stack, stage, { kind: "embedded", embeddings: true }),
};

const contenders = [];
for (const [name, start] of Object.entries(ROWS).filter(([name]) => isWanted(name))) {
  const stage = await setStage(stack);
  const { probe } = await start(stage);
  for (let turn = 0; turn < WARM_UP; turn++) await timeTurn(stage);
  contenders.push({ name, stage, probe, times: [] as number[] });
}

// They take turns, so that whatever else the machine does falls on all of them.
for (let round = 0; round < ROUNDS; round++) {
  for (const { stage, times } of contenders)
    for (let turn = 0; turn < TURNS_A_ROUND; turn++) times.push(await timeTurn(stage));
}
for (const { name, stage, probe } of process.env.PROFILE_DIR ? contenders : []) {
  await probe.profiled(name, async () => {
    for (let turn = 0; turn < 100; turn++) await timeTurn(stage);
  });
}

const medianOf = (name: string) => median(contenders.find((one) => one.name === name)?.times ?? []);

function verdict(name: string, ms: number) {
  const [kind = "", variant] = name.split(", ");
  if (kind === "Relay") return { baseline: "", target: "" };
  const base = medianOf(variant ? kind : "Relay");
  if (variant === "local embeddings")
    return { baseline: `${round(ms - base)} ms more than ${kind}`, target: judge(ms - base <= 25, "25 ms") };
  const most = variant ? 1.5 : { Postgres: 6, Embedded: 10 }[kind];
  return {
    baseline: `${round(ms / base, 2)}× ${variant ? kind : "the relay"}`,
    target: judge(ms / base <= most, `${most}×`),
  };
}

console.log(
  `\nDiscord event to provider request, in ms, of ${ROUNDS * TURNS_A_ROUND} turns with 80 messages of history`,
);
const rows = contenders.map(({ name, times }) => [
  name,
  { median: round(median(times)), p95: round(rank(times, 0.95)), ...verdict(name, median(times)) },
]);
console.table(Object.fromEntries(rows));
