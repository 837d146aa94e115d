import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { judge, median, rank, round } from "./report.ts";
import { KEY, KIND_NAMES, KINDS, startMeasured, startRelay } from "./speed/contenders.ts";
import { ownersPage } from "./speed/sign-in.ts";
import { type Stage, setStage } from "./speed/stage.ts";

const WARM_UP = 10;
const TRIES = 40;
/** No provider answers sooner. */
const THINKING_MS = 250;
const MOST_MS = 20;

const now = () => performance.timeOrigin + performance.now();

/** In ms, from the provider writing its first word until that word is in the page. */
async function firstWords({ model }: Stage, page: Page, ask: () => Promise<unknown>) {
  const times: number[] = [];
  for (let turn = 0; turn < WARM_UP + TRIES; turn++) {
    const [reply, word] = [model.hold(), `Word${turn}x`];
    const watch = await page.evaluateHandle((word) => {
      const { promise: seenAt, resolve } = Promise.withResolvers<number>();
      const observer = new MutationObserver((changes) => {
        if (!changes.some(({ target }) => target.textContent?.includes(word))) return;
        resolve(performance.timeOrigin + performance.now());
        observer.disconnect();
      });
      observer.observe(document.body, { subtree: true, childList: true, characterData: true });
      return { seenAt };
    }, word);
    await ask();
    await reply.requested;
    await sleep(THINKING_MS);
    const sentAt = now();
    reply.send(`${word} and `);
    await sleep(100);
    times.push((await watch.evaluate(({ seenAt }) => seenAt)) - sentAt);
    reply.finish();
    await sleep(300);
  }
  return { median: round(median(times.slice(WARM_UP))), p95: round(rank(times.slice(WARM_UP), 0.95)) };
}

const rows: Record<string, object> = {};
for (const kind of KINDS) {
  await using stack = new AsyncDisposableStack();
  const stage = await setStage(stack);
  const { api, url } = await startMeasured(stack, stage, { kind });
  await api.settings.update.mutate({ scope: {}, set: { summaries: false } });
  const page = await ownersPage(stack, url, KEY);
  await page.goto(`/chat/${(await api.chat.create.mutate({})).id}`);
  const times = await firstWords(stage, page, async () => {
    await page.locator("textarea").fill(stage.talk.line());
    await page.keyboard.press("Enter");
  });
  rows[KIND_NAMES[kind]] = { ...times, target: judge(times.median <= MOST_MS, `${MOST_MS} ms`) };
  if (kind !== KINDS.at(-1)) continue;

  const bare = await setStage(stack);
  await page.goto((await startRelay(stack, bare)).url);
  rows["Relay, to a blank page"] = await firstWords(bare, page, () =>
    page.evaluate(() => {
      const write = (text: string) => document.querySelector("p")?.append(text);
      void fetch("/", { method: "POST" }).then(({ body }) =>
        body?.pipeThrough(new TextDecoderStream()).pipeTo(new WritableStream({ write })),
      );
    }),
  );
}
console.log(`\nProvider's first word to the browser's page, in ms, of ${TRIES} replies`);
console.table(rows);
