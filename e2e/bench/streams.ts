import { setTimeout as sleep } from "node:timers/promises";
import { isWanted, judge, round } from "./report.ts";
import { KEY, KINDS, type Measured, startMeasured, startRelay } from "./speed/contenders.ts";
import { type Stage, setStage } from "./speed/stage.ts";

const CONVERSATIONS = 300;
const WORDS = 300;
/** Twenty words a second, for each. */
const WORD_MS = 50;
const MOST_DELAY_MS = 100;
const PATIENCE_MS = 180_000;

/** Begins a conversation's turn, and returns a way to tell what its person has been shown. */
type Begin = (nth: number) => () => string;

function onDiscord({ discord, tavern, talk }: Stage): Begin {
  const places = Array.from({ length: CONVERSATIONS }, (_, nth) => ({
    channel: tavern.addChannel(`room-${nth}`),
    person: discord.addPerson(`Guest${nth}`),
  }));
  return (nth) => {
    const { channel, person } = places[nth];
    const from = channel.messages.length + 1;
    person.mention(channel, talk.line());
    return () =>
      channel.messages
        .slice(from)
        .map(({ text }) => text)
        .join(" ");
  };
}

async function onTheWeb({ talk }: Stage, { api, url }: Measured): Promise<Begin> {
  const chats = [];
  while (chats.length < CONVERSATIONS) chats.push(await api.chat.create.mutate({}));
  return (nth) => {
    let shown = "";
    const body = JSON.stringify({ conversationId: chats[nth].id, text: talk.line() });
    void fetch(`${url}/api/chat`, { method: "POST", headers: { authorization: `Bearer ${KEY}` }, body })
      .then((response) => response.text())
      .then((events) => {
        shown = Array.from(events.matchAll(/"delta":"([^"]*)"/g), ([, delta]) => delta).join("");
      });
    return () => shown;
  };
}

/** All are asked for at one instant, and none gets a word until all have reached the provider. */
async function crowd({ model }: Stage, probe: Measured["probe"], begin: Begin, name: string) {
  const words = Array.from({ length: WORDS }, (_, nth) => `w${nth}`);
  const replies = Array.from({ length: CONVERSATIONS }, () => model.hold());
  const before = await probe.ask("memory");
  await probe.ask("watchLoop");
  const start = performance.now();
  const seconds = () => round((performance.now() - start) / 1000);

  return probe.profiled(name, async () => {
    const readers = replies.map((_, nth) => begin(nth));
    await Promise.all(replies.map(({ requested }) => requested));
    const allStreaming = seconds();
    for (const word of words) {
      // In ten lots, as no provider serves all its streams in step.
      for (let lot = 0; lot < 10; lot++) {
        for (const reply of replies.filter((_, nth) => nth % 10 === lot)) reply.send(`${word} `);
        await sleep(WORD_MS / 10);
      }
    }
    for (const reply of replies) reply.finish();
    const wrong = () => readers.filter((read) => read().trim() !== words.join(" ")).length;
    while (wrong() > 0 && performance.now() - start < PATIENCE_MS) await sleep(250);
    const [{ p99, max }, after] = [await probe.ask("loopDelay"), await probe.ask("memory")];
    return {
      "all streaming, s": allStreaming,
      "all delivered, s": seconds(),
      "CPU, s": round((after.cpuMs - before.cpuMs) / 1000),
      "memory, MB": Math.round(after.rss / 1e6),
      "delay p99": round(p99),
      "delay max": round(max),
      errors: wrong(),
    };
  });
}

if (!KINDS.includes("postgres")) {
  console.log("\nStreams: skipped, because it needs a Postgres server in TEST_DATABASE_URL.");
  process.exit(0);
}

const rows: Record<string, object> = {};
for (const name of ["Relay, on Discord", "Troupe, on Discord", "Troupe, on the web"].filter(isWanted)) {
  await using stack = new AsyncDisposableStack();
  const stage = await setStage(stack);
  const onPlatform = name.endsWith("Discord") && onDiscord(stage);
  const troupe = name.startsWith("Troupe") && (await startMeasured(stack, stage, { kind: "postgres" }));
  const { probe } = troupe || (await startRelay(stack, stage));
  for (let turn = 0; turn < 20; turn++) await stage.converse(stage.general);
  await sleep(1000);
  const row = await crowd(stage, probe, onPlatform || (await onTheWeb(stage, troupe)), name);
  if (troupe) row.errors += troupe.output().match(/\b(error|warn)\b/gi)?.length ?? 0;
  const met = row.errors === 0 && row["delay p99"] < MOST_DELAY_MS;
  rows[name] = { ...row, target: troupe ? judge(met, `no error, ${MOST_DELAY_MS} ms`) : "" };
}
console.log(
  `\n${CONVERSATIONS} replies of ${WORDS} words at once, in one process on Postgres. Event-loop delay is in ms`,
);
console.table(rows);
