import { setTimeout as sleep } from "node:timers/promises";
import { startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { TEST_SERVER_URL } from "../support/test-database.ts";
import { judge } from "./report.ts";
import { startConnected } from "./start-connected.ts";

const PROBES = 20;
const FLOOD = { channels: 200, atOnce: 1000, perSecond: 50 };
const PATIENCE_MS = 60_000;

/** Through a real `troupe start`, with a model that answers at once, so that a flood costs Troupe all that it can. */
async function fairness() {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startFakeModel({ format: "openai" }));
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const nook = discord.addServer("Quiet").addChannel("nook");
  const busy = discord.addServer("Busy");
  const halls = Array.from({ length: FLOOD.channels }, (_, n) => busy.addChannel(`hall-${n}`));
  const { api } = await startConnected(stack, model, discord);
  await api.settings.update.mutate({ scope: {}, set: { runsPerMinute: 10_000 } });

  const ada = discord.addPerson("Ada");
  let longestQueue = 0;
  async function probe(count: number) {
    const times: number[] = [];
    for (let n = 0; n < count; n++) {
      const [known, start] = [nook.posts.length, performance.now()];
      ada.mention(nook, "A quiet word.");
      while (nook.posts.length === known && performance.now() - start < PATIENCE_MS) await sleep(2);
      times.push(nook.posts[known]?.text === model.defaultReply ? performance.now() - start : Infinity);
      longestQueue = Math.max(longestQueue, (await api.capacity.get.query()).waiting);
      await sleep(500);
    }
    times.sort((a, b) => a - b);
    const [median, slowest] = [times[count / 2], times[count - 1]].map(Math.round);
    return { median, slowest, answered: times.filter(Number.isFinite).length };
  }
  await probe(6);
  const alone = await probe(PROBES);

  let sent = 0;
  // Each from a person of their own, so that no limit on a person holds them back.
  const shout = () => discord.addPerson(`Guest ${sent}`).mention(halls[sent++ % halls.length], "Hello?");
  for (let n = 0; n < FLOOD.atOnce; n++) shout();
  const shouting = setInterval(shout, 1000 / FLOOD.perSecond);
  const flooded = await probe(PROBES).finally(() => clearInterval(shouting));

  const { refusedLastHour: refused } = await api.capacity.get.query();
  const answered = halls
    .flatMap(({ posts }) => posts)
    .filter(({ text }) => text === model.defaultReply).length;
  console.table({ "Alone (baseline)": alone, "While another server floods": flooded });
  console.log(
    `The flood by then: ${sent} sent, ${answered} answered, ${refused} refused, at most ${longestQueue} waiting.`,
  );
  console.log(`${(flooded.median / alone.median).toFixed(1)}× the baseline's median.`);
  console.log(judge(flooded.answered === PROBES, "Every message of the quiet server answered"));
}

console.log(
  `\nA quiet server's mention until its reply is posted, on ${TEST_SERVER_URL ? "Postgres" : "the embedded database"}, in ms`,
);
await fairness();
