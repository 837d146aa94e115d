import { judge, median, rank, round } from "./report.ts";
import { KIND_NAMES, KINDS, startMeasured, startRelay } from "./speed/contenders.ts";
import { setStage } from "./speed/stage.ts";
import { timeTurn } from "./speed/time-turns.ts";

const WARM_UP = Number(process.env.W ?? 200);
const TURNS = Number(process.env.T ?? 200);
await using stack = new AsyncDisposableStack();
const all = [];
for (const name of (process.env.ONLY ?? "relay,postgres,embedded").split(",")) {
  const stage = await setStage(stack);
  const [kind, embeddings] = name.split("+");
  const one = kind === "relay" ? await startRelay(stack, stage) : await startMeasured(stack, stage, { kind, embeddings: !!embeddings, env: process.env.EXTRA ? JSON.parse(process.env.EXTRA) : {} });
  for (let n = 0; n < WARM_UP; n++) await timeTurn(stage, stage.general);
  const times = [];
  const before = await one.probe.ask("memory");
  await one.probe.profiled(name, async () => { for (let n = 0; n < TURNS; n++) times.push(await timeTurn(stage, stage.general)); });
  const after = await one.probe.ask("memory");
  console.log(name, round(median(times)), round(rank(times, 0.1)), round(rank(times, 0.95)), "cpu/turn", round((after.cpuMs - before.cpuMs) / TURNS), "rss", after.rss >> 20, stage.model.lastRequest().rawBody.length, stage.model.requests.length, one.output?.().slice(-300));
  await one.stop?.();
}
