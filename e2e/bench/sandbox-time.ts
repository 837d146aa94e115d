import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Tier } from "../../server/tools/sandboxes/command-schema.ts";
import { runJavascript } from "../../server/tools/sandboxes/run-javascript.ts";
import { runProgram } from "../../server/tools/sandboxes/run-program.ts";
import { tierProblem } from "../../server/tools/sandboxes/tier-problem.ts";
import { runningWith } from "../support/processes.ts";

const TRIES = 11;
const never = new AbortController().signal;

async function spread(measure: () => Promise<number>) {
  const times: number[] = [];
  while (times.length < TRIES) times.push(Math.round(await measure()));
  times.sort((a, b) => a - b);
  return { median: times[(TRIES - 1) / 2] ?? 0, slowest: times.at(-1) ?? 0 };
}

async function timed(work: () => Promise<unknown>) {
  const start = performance.now();
  await work();
  return performance.now() - start;
}

const bash = (tier: Tier, script: string, signal: AbortSignal) =>
  runProgram(
    { path: "/bin/bash", args: ["--norc", "-c", script] },
    { tier, seconds: 60, memoryMb: 64, dataDir: "" },
    signal,
  );

/** From the abort of an endless loop with a child until the call has returned and neither process is left. */
async function stopTime(tier: Tier) {
  const word = randomUUID();
  const stop = new AbortController();
  const running = bash(tier, `while :; do sleep 1; done & while :; do :; done # ${word}`, stop.signal).catch(
    () => {},
  );
  await sleep(250);
  return timed(async () => {
    stop.abort();
    await running;
    while (runningWith(word) > 0) await sleep(1);
  });
}

/** In ms, for each tier that this machine has. */
export async function sandboxTimes() {
  const script = await spread(() => timed(() => runJavascript("1", never)));
  const rows: Record<string, { "empty job": number; stop?: number; "slowest stop"?: number }> = {
    A: { "empty job": script.median },
  };
  for (const tier of ["B", "C"] as const) {
    if (await tierProblem(tier, "", never)) continue;
    const empty = await spread(() => timed(() => bash(tier, ":", never)));
    const { median, slowest } = await spread(() => stopTime(tier));
    rows[tier] = { "empty job": empty.median, stop: median, "slowest stop": slowest };
  }
  return rows;
}
