import { setTimeout as sleep } from "node:timers/promises";
import type { FakeDiscord } from "../fakes/discord/index.ts";
import type { Chance } from "./chance.ts";
import { generationsIn } from "./evidence.ts";
import type { Fleet, Member } from "./fleet.ts";
import type { Postgres } from "./own-postgres.ts";
import type { ScriptedModel } from "./script-model.ts";

export interface Stage {
  fleet: Fleet;
  discord: FakeDiscord;
  model: ScriptedModel;
  postgres?: Postgres;
  chance: Chance;
  struck(fault: string): void;
  /** The stretches of time in which no worker could have worked. */
  outages: { from: number; to: number }[];
}

const AIM_MS = 5000;
// A dead process's sockets close at once, but this process may be slow to hear of it.
const CLOSING_MS = 300;

/** Each resolves once what it took away is back. */
export const BLOWS = {
  "one worker": (stage) => kill(stage, [stage.chance.pick(stage.fleet.withRole("worker"))]),
  "every worker": (stage) => kill(stage, stage.fleet.withRole("worker")),
  "one gateway": (stage) => kill(stage, [stage.chance.pick(stage.fleet.withRole("gateway"))]),
  "every gateway": (stage) => kill(stage, stage.fleet.withRole("gateway")),
  postgres: (stage) => interruptPostgres(stage, stage.chance.between(500, 3000)),
  /** For longer than a job's heartbeat, so that jobs are given away while their workers still hold them. */
  "postgres, for long": (stage) => interruptPostgres(stage, 12_000),
  connection: (stage) => drop(stage, true),
  session: (stage) => drop(stage, false),
} satisfies Record<string, (stage: Stage) => Promise<void>>;

export type Blow = keyof typeof BLOWS;

async function kill(stage: Stage, victims: Member[]) {
  const { fleet, model, struck, outages } = stage;
  const hitsWorkers = victims.some(({ role }) => role !== "gateway");
  if (hitsWorkers) await aim(stage);
  const [from, writing] = [Date.now(), [...model.writing]];
  await Promise.all(victims.map(fleet.kill));
  for (const { role } of victims) struck(`kill -9 of ${role === "all" ? "the process" : `a ${role}`}`);
  const noneLeft = !fleet.withRole("worker").some(({ url }) => url);

  await sleep(CLOSING_MS);
  for (const [generation, { aborted }] of hitsWorkers ? writing : [])
    if (aborted && !generation.mishap) generation.cutAt = from;
  const starts = victims.map(fleet.start);
  await Promise.race(starts);
  if (noneLeft) outages.push({ from, to: Date.now() });
  await Promise.all(starts);
}

async function interruptPostgres(stage: Stage, forMs: number) {
  const { postgres, struck, outages } = stage;
  if (!postgres) return;
  await aim(stage);
  const from = Date.now();
  await postgres.interrupt(forMs);
  struck(postgres.fault);
  outages.push({ from, to: Date.now() });
}

async function drop({ discord, struck }: Stage, resume: boolean) {
  await waitAWhile(() => discord.gateway.connections > 0);
  if (discord.gateway.connections > 0)
    struck(`gateway connection dropped, ${resume ? "resumable" : "for good"}`);
  discord.gateway.drop({ resume });
}

/** Waits for the worst moment: a reply is half posted. */
function aim({ discord, model }: Stage) {
  return waitAWhile(() => {
    const shown = discord.posts.slice(-50).flatMap(({ text }) => generationsIn(text));
    return [...model.writing.keys()].some(({ id, mishap }) => !mishap && shown.includes(id));
  });
}

async function waitAWhile(holds: () => boolean) {
  for (const end = Date.now() + AIM_MS; !holds() && Date.now() < end; ) await sleep(25);
}
