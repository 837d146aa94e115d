import { setTimeout as sleep } from "node:timers/promises";
import { type FakeDiscord, startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { prepareInstallation } from "../support/prepare-installation.ts";
import { spawnTroupe } from "../support/spawn-troupe.ts";
import { TEST_SERVER_URL } from "../support/test-database.ts";
import { judge } from "./report.ts";

const SERVERS = 1000;
const CHANNELS = 20;
const EMOJIS = 10;
const TAKEOVERS = 5;

const seconds = (ms: number) => `${(ms / 1000).toFixed(1)} s`;

async function timeUntil(isSo: () => unknown) {
  const start = performance.now();
  while (!isSo()) await sleep(10);
  return performance.now() - start;
}

/** Real processes on one database, and a fake Discord that keeps Discord's five seconds between sessions. */
async function install(stack: AsyncDisposableStack, discord: FakeDiscord) {
  const model = stack.use(await startFakeModel({ format: "openai" }));
  const env = { TROUPE_SECRET: "a secret for the gateways' benchmark", ...discord.env };
  const { cwd, variables } = stack.adopt(
    await prepareInstallation({ env: { ...env, TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId } }),
    ({ remove }) => remove(),
  );
  discord.gateway.sharding.startGapMs = 5000;

  return async (role?: string) => {
    const { child, printed, exit } = spawnTroupe(["start", ...(role ? ["--role", role] : [])], {
      cwd,
      env: variables,
    });
    const kill = (signal: NodeJS.Signals) => {
      child.kill(signal);
      return exit;
    };
    stack.defer(async () => void (await kill("SIGKILL")));
    await timeUntil(() => printed.stdout.includes("Troupe") || child.exitCode !== null);
    if (child.exitCode !== null) throw new Error(printed.stderr);
    return kill;
  };
}

/** From the signal until a mention that was sent just after it has its reply. */
async function takeover() {
  await using stack = new AsyncDisposableStack();
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const general = discord.addServer("Tavern").addChannel("general");
  const ada = discord.addPerson("Ada");
  const start = await install(stack, discord);
  await start("worker");
  let kill = await start("gateway");
  await discord.waitForConnection();
  // A worker's first reply loads much of its code, which is no part of a takeover.
  ada.mention(general, "Good evening");
  await timeUntil(() => general.posts.length > 0);

  for (const [signal, limitMs] of [
    ["SIGKILL", 10_000],
    ["SIGTERM", 2000],
  ] as const) {
    const times: number[] = [];
    for (let round = 0; round < TAKEOVERS; round++) {
      const next = await start("gateway");
      await sleep(5000 + round * 300);
      const [before, begun] = [general.posts.length, performance.now()];
      void kill(signal);
      await timeUntil(() => discord.gateway.connections === 0 || general.posts.length > before);
      ada.mention(general, "Anyone?");
      await timeUntil(() => general.posts.length > before);
      times.push(performance.now() - begun);
      kill = next;
    }
    console.log(`Takeover after ${signal}, to the reply: ${times.map(seconds).join(", ")}`);
    console.log(judge(Math.max(...times) < limitMs, `under ${seconds(limitMs)}`));
  }
  console.log(judge(general.posts.length === 2 * TAKEOVERS + 1, "one reply each"));
}

/** From READY until a mention that was sent at that moment has its reply. */
async function manyServers() {
  await using stack = new AsyncDisposableStack();
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const rooms = Array.from({ length: SERVERS }, (_, n) => {
    const server = discord.addServer(`Server ${n}`);
    for (let emoji = 0; emoji < EMOJIS; emoji++) server.addEmoji(`emoji_${emoji}`);
    return Array.from({ length: CHANNELS }, (_, room) => server.addChannel(`room-${room}`))[0];
  });
  const start = await install(stack, discord);
  let readyAt = 0;
  let room = 0;
  discord.gateway.afterReady = () => {
    discord.addPerson("Ada").mention(rooms[room], "Anyone?");
    // The fake takes a while to describe its servers, which is not Troupe's doing.
    setImmediate(() => {
      readyAt = performance.now();
    });
  };

  for (const name of ["first connection", "after kill -9"]) {
    const kill = await start(TEST_SERVER_URL && "gateway,worker");
    await timeUntil(() => rooms[room].posts.length > 0);
    console.log(
      `${SERVERS} servers of ${CHANNELS} channels, ${name}: ${seconds(performance.now() - readyAt)}`,
    );
    await sleep(5000);
    await kill("SIGKILL");
    room++;
  }
}

await manyServers();
if (TEST_SERVER_URL) await takeover();
else console.log("Takeover needs a Postgres server. Set TEST_DATABASE_URL.");
