import { setTimeout as sleep } from "node:timers/promises";
import { drizzle } from "drizzle-orm/postgres-js";
import postgres from "postgres";
import { type FakeDiscord, startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { prepareInstallation } from "../support/prepare-installation.ts";
import { createMigratedDatabase } from "../support/test-database.ts";
import { chanceOf } from "./chance.ts";
import { type DiscordMishap, disturbDiscord } from "./disturb-discord.ts";
import type { Asked, Evidence, Recorded } from "./evidence.ts";
import { createFleet, type Fleet, type Role } from "./fleet.ts";
import type { Postgres } from "./own-postgres.ts";
import { type Load, MAIN, type Plan, planQuestions, type Question } from "./plan.ts";
import { readRecords } from "./read-records.ts";
import { type ModelMishap, scriptModel, tagOf } from "./script-model.ts";
import { configure, MODELS, populate, type Scene } from "./set-scene.ts";
import { BLOWS, type Blow, type Stage } from "./strike.ts";

export interface FaultRun extends Load {
  /** Left out, the embedded database. */
  postgres?: Postgres;
  roles: Role[];
  /** Dealt in a seeded order, spread evenly among the messages. */
  blows: Blow[];
  discordMishaps: readonly DiscordMishap[];
  modelMishaps: readonly ModelMishap[];
  /** One of this many requests to Discord and to the model goes wrong. */
  oneIn: number;
  /** After the last message and blow, the run ends once Troupe has finished nothing for this long. */
  patienceMs: number;
}

const STALL_SECONDS = 8;
const PRESS_EVERY_MS = 1500;

/** Plays a plan against real processes, and returns what they left behind. It judges nothing. */
export async function runFaults(run: FaultRun) {
  await using cleanup = new AsyncDisposableStack();
  const plan = planQuestions(run);
  const discord = await startFakeDiscord();
  cleanup.defer(discord.close);
  const fake = cleanup.use(await startFakeModel({ format: "openai", models: MODELS }));
  const scene = populate(discord, plan.rooms);

  const onServer = run.postgres && (await createMigratedDatabase(run.postgres.url));
  if (onServer) cleanup.defer(async () => void (await onServer.drop()));
  const env = {
    ...discord.env,
    ...(onServer && { DATABASE_URL: onServer.url }),
    TROUPE_MODEL_URL: fake.url,
    TROUPE_MODEL: fake.modelId,
    TROUPE_EMBEDDINGS: "off",
    TROUPE_SECRET: "a secret for the fault run and for nothing else",
    TROUPE_API_KEY: "a-key-for-the-fault-run-and-for-nothing-else",
  };
  const { cwd, variables, remove } = await prepareInstallation({ env });
  cleanup.defer(remove);
  await configure(variables, cwd, scene, {
    stallSeconds: run.modelMishaps.includes("no answer") ? STALL_SECONDS : 0,
    runsPerMinute: 1000,
    maxWaitingRuns: 1000,
  });

  discord.posts.length = 0;

  const fleet = cleanup.use(createFleet(run.roles, { cwd, env: variables }));
  const sessions = discord.gateway.identifies.length;
  await Promise.all(fleet.members.map(fleet.start));
  await discord.waitForConnection(sessions + 1);

  const faults = new Map<string, number>();
  const struck = (fault: string) => void faults.set(fault, (faults.get(fault) ?? 0) + 1);
  disturbDiscord(discord, {
    chance: chanceOf(run.seed + 1),
    oneIn: run.oneIn,
    mishaps: run.discordMishaps,
    struck,
  });
  const model = scriptModel(fake, {
    questions: plan.questions,
    chance: chanceOf(run.seed + 2),
    oneIn: run.oneIn,
    mishaps: run.modelMishaps,
  });
  const pressing = setInterval(() => approveAll(discord, scene), PRESS_EVERY_MS);
  cleanup.defer(() => clearInterval(pressing));

  const chance = chanceOf(run.seed + 3);
  const stage: Stage = { fleet, discord, model, postgres: run.postgres, chance, struck, outages: [] };
  const began = Date.now();
  const asked = await play(stage, scene, plan, run.blows);

  const client = onServer && postgres(onServer.url, { max: 1 });
  if (client) cleanup.defer(() => client.end());
  const read = () => (client ? readRecords(drizzle({ client })) : askForRecords(fleet));
  const records = await whenSettled(read, asked, run.patienceMs);

  const { generations } = model;
  for (const { mishap } of generations) if (mishap) struck(`model: ${mishap}`);
  const posts = discord.posts.map(({ channel, speakerName, replyToId, versions, removed }) => ({
    channelId: channel.id,
    speaker: speakerName ?? null,
    replyToId,
    versions: versions.map(({ text }) => text),
    removed,
  }));
  const evidence: Evidence = { asked, generations, posts, records };
  const { outages } = stage;
  return { evidence, faults, outages, crashes: fleet.crashes, log: fleet.log(), ms: Date.now() - began };
}

/** Messages go on during a blow, but wait at the next one's turn, so a slow machine meets every blow with traffic. */
async function play(stage: Stage, scene: Scene, { questions }: Plan, blows: Blow[]) {
  const nextBlow = stage.chance.deck(blows);
  const asked: Asked[] = [];
  let [dealt, striking, lastAtMs] = [0, Promise.resolve(), 0];
  for (const [index, question] of questions.entries()) {
    if (dealt < blows.length && index / questions.length >= (dealt + 0.5) / (blows.length + 0.5)) {
      await striking;
      dealt++;
      striking = BLOWS[nextBlow()](stage);
      // A failure surfaces when it is awaited.
      striking.catch(() => {});
    }
    if (question.atMs > lastAtMs) await sleep(question.atMs - lastAtMs);
    lastAtMs = question.atMs;
    asked.push(ask(stage.discord, scene, question));
  }
  await striking;
  return asked;
}

function ask(discord: FakeDiscord, { places }: Scene, question: Question): Asked {
  const { number, calls, needsApproval } = question;
  const { channel, people } = places[question.room];
  const person = people[question.person];
  const names = calls.map((name) => (name === MAIN ? `<@${discord.bot.id}>` : name)).join(" and ");
  const { id } = person.say(channel, `${channel.server ? `${names}, w` : "W"}hat news? ${tagOf(number)}`);
  const duringDowntime = discord.gateway.connections === 0;
  return {
    number,
    messageId: id,
    channelId: channel.id,
    personId: person.id,
    calls,
    needsApproval,
    duringDowntime,
  };
}

/** A press while no gateway listens is lost, so the moderator presses for as long as a card has its buttons. */
function approveAll(discord: FakeDiscord, { moderator }: Scene) {
  for (const { channel, buttons, removed } of discord.posts)
    if (buttons[0] && !removed) moderator.press(channel, buttons[0]);
}

async function askForRecords({ members: [{ url }] }: Fleet): Promise<Recorded[]> {
  return url ? (await fetch(url)).json() : [];
}

async function whenSettled(read: () => Promise<Recorded[]>, asked: Asked[], patienceMs: number) {
  let [seen, changedAt] = ["", 0];
  for (; ; await sleep(1000)) {
    const records = await read();
    const state = `${records.length} ${records.filter(({ open }) => open).length}`;
    if (state !== seen) [seen, changedAt] = [state, Date.now()];
    const known = new Set(records.map(({ messageId }) => messageId));
    const isOver = asked.every(({ messageId }) => known.has(messageId)) && !records.some(({ open }) => open);
    if (isOver || Date.now() > changedAt + patienceMs) return records;
  }
}
