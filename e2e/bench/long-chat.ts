import { randomUUID } from "node:crypto";
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { startFakeModel } from "../fakes/models/index.ts";
import { apiClient } from "../support/api-client.ts";
import { startTroupe } from "../support/start-troupe.ts";
import { TEST_SERVER_URL } from "../support/test-database.ts";
import { importLongChat } from "./import-long-chat.ts";
import { rank as exactRank, judge } from "./report.ts";
import { ownersPage } from "./speed/sign-in.ts";

const KEY = randomUUID();
const SIZES = [100, 10_000];

const rank = (values: number[], share: number) => Math.round(exactRank(values, share));

async function times(count: number, act: (index: number) => Promise<unknown>) {
  const all: number[] = [];
  for (let index = 0; index < count; index++) {
    const start = performance.now();
    await act(index);
    all.push(performance.now() - start);
  }
  return all;
}

/** The time from each frame to the next while something happens. At 60 frames a second it is 17 ms. */
async function frames(page: Page, act: () => Promise<unknown>) {
  const gaps = await page.evaluateHandle(() => {
    const seen = { gaps: [] as number[], last: performance.now(), over: false };
    requestAnimationFrame(function note(now) {
      seen.gaps.push(now - seen.last);
      seen.last = now;
      if (!seen.over) requestAnimationFrame(note);
    });
    return seen;
  });
  await act();
  return gaps.evaluate((seen) => Object.assign(seen, { over: true }).gaps);
}

await using stack = new AsyncDisposableStack();
const model = stack.use(await startFakeModel({ format: "openai" }));
const env = {
  TROUPE_API_KEY: KEY,
  TROUPE_OWNER_PASSWORD: KEY,
  TROUPE_MODEL_URL: model.url,
  TROUPE_MODEL: model.modelId,
};
const troupe = stack.adopt(await startTroupe({ env }), (one) => one.stop());
const api = apiClient(troupe.url, { key: KEY });
await api.settings.update.mutate({ scope: {}, set: { summaries: false } });
const page = await ownersPage(stack, troupe.url, KEY);
// A locator would walk the page at each look, on the thread that is being measured.
const shows = (text: string) =>
  page.waitForFunction((text) => document.querySelector("[role=log]")?.textContent.includes(text), text);

const cdp = await page.context().newCDPSession(page);
await cdp.send("Performance.enable", { timeDomain: "threadTicks" });
/** The processor time that the page has used, which other work on the machine does not add to. */
async function workMs() {
  const { metrics } = await cdp.send("Performance.getMetrics");
  return (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN) * 1000;
}

async function measure(size: number) {
  const id = await importLongChat(troupe.url, KEY, size);
  const [early] = (await api.chat.stretch.query({ id, index: 0 })).messages.slice(10);
  const open = (query: string, line: number) =>
    page.goto(`/chat/${id}${query}`).then(() => shows(`Line ${line}.`));
  const reading = await times(20, () => api.chat.get.query({ id }));
  const paging = await times(20, (index) => api.chat.stretch.query({ id, index: index % 2 }));
  const seeking = await times(5, () => open(`?message=${early?.id}`, 10));
  const opening = await times(5, () => open("", size - 1));

  await page.locator("textarea").focus();
  const workBefore = await workMs();
  const typing = await times(100, async () => {
    await page.keyboard.press("a");
    await page.evaluate(() => new Promise(requestAnimationFrame));
  });

  const workPerKey = Math.round(((await workMs()) - workBefore) / typing.length);

  const reply = model.hold();
  await page.keyboard.press("Enter");
  await reply.requested;
  const streaming = await frames(page, async () => {
    for (let word = 1; word <= 400; word++) {
      reply.send(word % 40 === 0 ? `*word ${word}.*\n\n` : "word ");
      await sleep(10);
    }
    await shows("word 400.");
  });
  reply.finish();

  await page.mouse.move(950, 400);
  const scrolling = await frames(page, async () => {
    for (let notch = 0; notch < 600; notch++) await page.mouse.wheel(0, -120);
  });
  const rows = page.locator("[data-message]");
  const first = /Line (\d+)/.exec(await rows.first().innerText())?.[1];
  console.log(
    `Of ${size} messages, scrolling reached line ${first} with ${await rows.count()} in the document.`,
  );
  return {
    "Server reads the newest page": [rank(reading, 0.5), 200],
    "Server reads the oldest stretches": [rank(paging, 0.5), 200],
    "Page load to the last message": [rank(opening, 0.5), 2000],
    "Page load to the tenth message": [rank(seeking, 0.5), 3000],
    "Processor time for a key press, mean": [workPerKey, 16],
    "Key press to frame, 95th percentile": [rank(typing, 0.95), 50],
    "Frame while streaming, 95th percentile": [rank(streaming, 0.95), 34],
    "Frame while scrolling, 95th percentile": [rank(scrolling, 0.95), 34],
    "Frame while scrolling, slowest": [rank(scrolling, 1), 250],
  };
}

console.log(`\nA long chat in Chromium on ${TEST_SERVER_URL ? "Postgres" : "the embedded database"}, in ms`);
const table: Record<string, object> = {};
for (const size of SIZES) {
  for (const [name, [ms = 0, most = 0]] of Object.entries(await measure(size))) {
    const target = size === SIZES.at(-1) && { target: judge(ms <= most, `${most} ms`) };
    table[name] = { ...table[name], [`${size} messages`]: ms, ...target };
  }
}
console.table(table);
