import { setTimeout as sleep } from "node:timers/promises";
import { startFakeDiscord } from "../fakes/discord/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { TEST_SERVER_URL } from "../support/test-database.ts";
import { judge } from "./report.ts";
import { startConnected } from "./start-connected.ts";

const COUNT = 20;
/** Time enough to schedule them all before the first is due. */
const LEAD_MS = 4000;

/** In ms, through a real `troupe start`: from a scheduled message's time until the fake Discord has it. */
async function lateness() {
  await using stack = new AsyncDisposableStack();
  const model = stack.use(await startFakeModel({ format: "openai" }));
  const discord = stack.adopt(await startFakeDiscord(), (fake) => fake.close());
  const tavern = discord.addServer("Tavern");
  const channels = Array.from({ length: COUNT }, (_, n) => tavern.addChannel(`room-${n}`));
  const { api } = await startConnected(stack, model, discord);
  const spaceId = (await api.spaces.list.query())[1].id;
  const places = await api.spaces.channels.query({ spaceId });

  async function measure(name: string, plan: (n: number) => { room: number; afterMs: number }) {
    const start = Date.now() + LEAD_MS;
    const arrivals: Promise<number>[] = [];
    for (let n = 0; n < COUNT; n++) {
      const { room, afterMs } = plan(n);
      const [text, at] = [`${name} ${n}`, new Date(start + afterMs)];
      const channelId = places.find((place) => place.name === `room-${room}`).id;
      await api.schedules.addMessage.mutate({
        spaceId,
        channelId,
        personaId: null,
        text,
        at: at.toISOString(),
      });
      const arrived = sleep(at.getTime() - Date.now()).then(() => channels[room].waitForText(text));
      arrivals.push(arrived.then((post) => post.sentAt.getTime() - at.getTime()));
    }
    const times = (await Promise.all(arrivals)).sort((a, b) => a - b);
    const [earliest, median, latest] = [times[0], times[COUNT / 2], times[COUNT - 1]];
    return [
      name,
      { earliest, median, latest, target: judge(earliest >= 0 && latest <= 1000, "1 s") },
    ] as const;
  }

  const oneByOne = (n: number) => ({ room: 0, afterMs: n * 400 });
  const rows = [
    await measure("One at a time", oneByOne),
    await measure("All at once, in as many channels", (room) => ({ room, afterMs: 0 })),
  ];
  const held = model.hold();
  discord.addPerson("Ada").mention(channels[0], "Tell a long story.");
  await held.requested;
  held.send("Once upon a time");
  rows.push(await measure("While a reply is being written there", oneByOne));
  return rows;
}

console.log(
  `\nLateness of ${COUNT} scheduled messages on ${TEST_SERVER_URL ? "Postgres" : "the embedded database"}, in ms`,
);
console.table(Object.fromEntries(await lateness()));
