import { setTimeout as sleep } from "node:timers/promises";
import { startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { apiClient } from "../support/api-client.ts";
import { startTroupe } from "../support/start-troupe.ts";
import { createServerDatabase, TEST_SERVER_URL } from "../support/test-database.ts";
import { judge } from "./report.ts";

const TRIES = 20;
const KEY = "a-key-for-the-cancel-benchmark";
/** Long enough for the reply to be under way. */
const SETTLE_MS = 300;

async function spread(measure: () => Promise<number>) {
  const times: number[] = [];
  while (times.length < TRIES) times.push(Math.round(await measure()));
  times.sort((a, b) => a - b);
  return { median: times[TRIES / 2] ?? 0, slowest: times.at(-1) ?? 0 };
}

async function timed(stop: () => unknown, stopped: Promise<unknown>) {
  await sleep(SETTLE_MS);
  const start = performance.now();
  const [elapsed] = await Promise.all([stopped.then(() => performance.now() - start), stop()]);
  return elapsed;
}

/**
 * In ms, through a real `troupe start`: from asking for a stop until the provider sees its connection closed, or
 * for a tool, until the reply's stream ends. With a Postgres server, also through a second process.
 */
async function cancelTimes() {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startFakeModel({ format: "openai" }));
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const general = discord.addServer("Tavern").addChannel("general");
  const shared =
    TEST_SERVER_URL && stack.adopt(await createServerDatabase(TEST_SERVER_URL), ({ drop }) => drop());
  const env = {
    ...{ TROUPE_API_KEY: KEY, TROUPE_SECRET: KEY, TROUPE_MODEL_URL: model.url, TROUPE_MODEL: model.modelId },
    ...(shared && { DATABASE_URL: shared.url }),
  };
  const start = async (more = {}) =>
    stack.adopt(await startTroupe({ env: { ...env, ...more } }), (one) => one.stop());
  const troupe = await start(discord.env);
  const api = apiClient(troupe.url, { key: KEY });
  while ((await api.bots.get.query({ platform: "discord" })).state !== "online") await sleep(100);
  await api.settings.update.mutate({ scope: {}, set: { runsPerMinute: 10_000, summaries: false } });

  async function streaming(say: () => unknown) {
    const held = model.hold();
    await say();
    const { closed } = await held.requested;
    held.send("Once upon a time");
    return { closed };
  }
  async function inChat() {
    const chat = await api.chat.create.mutate({});
    const body = JSON.stringify({ conversationId: chat.id, text: "Go on." });
    const send = () =>
      fetch(`${troupe.url}/api/chat`, { method: "POST", headers: { authorization: `Bearer ${KEY}` }, body });
    return { chat, send };
  }
  const stopButton = (through: typeof api) => async () => {
    const { chat, send } = await inChat();
    const { closed } = await streaming(send);
    return timed(() => through.chat.stop.mutate(chat), closed);
  };
  const ada = discord.addPerson("Ada");

  const rows: Record<string, { median: number; slowest: number }> = {
    "Stop button": await spread(stopButton(api)),
    "“stop” typed on Discord": await spread(async () => {
      const { closed } = await streaming(() => ada.mention(general, "Go on."));
      return timed(() => ada.mention(general, "stop"), closed);
    }),
    "Trigger deleted": await spread(async () => {
      const { closed } = await streaming(() => ada.mention(general, "Go on."));
      return timed(() => general.messages.findLast(({ authorId }) => authorId === ada.id)?.remove(), closed);
    }),
    "Stop button, in an endless script": await spread(async () => {
      const { chat, send } = await inChat();
      model.queue({ calls: [{ name: "run_javascript", input: { code: "for (;;);" } }] });
      const ended = (await send()).text();
      await sleep(SETTLE_MS);
      return timed(() => api.chat.stop.mutate(chat), ended);
    }),
  };
  if (shared) {
    // Either process may take a run, so some of these stops cross over and some do not.
    const other = apiClient((await start()).url, { key: KEY });
    rows["Stop button, two processes"] = await spread(stopButton(other));
  }
  return rows;
}

console.log(
  `\nTime to cancel on ${TEST_SERVER_URL ? "Postgres" : "the embedded database"}, in ms, of ${TRIES} tries`,
);
const rows = Object.entries(await cancelTimes()).map(([way, times]) => [
  way,
  { ...times, target: judge(times.slowest <= 100, "100 ms") },
]);
console.table(Object.fromEntries(rows));
