import { sql } from "drizzle-orm";
import { expect, test, vi } from "vitest";
import { runs } from "../../db/schema/index.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";
import { createActivity } from "./activity.ts";
import { createMetrics } from "./metrics.ts";

const metricsKey = "a-key-that-only-reads-metrics";

const samplesIn = (text: string) =>
  Object.fromEntries(
    [...text.matchAll(/^(\w\S*) (\S+)$/gm)].map(([, series, value]) => [series, Number(value)]),
  );

test("the metrics key reads metrics and nothing else, and they follow what happens", async () => {
  const t = await startTavern({ config: { metricsKey } });
  const scraper = t.visitor(null, metricsKey);
  const text = async () => (await scraper.request("/api/metrics")).text();
  const scrape = async () => samplesIn(await text());
  for (const path of ["/api/trpc/accounts.me", "/api/doctor", "/api/usage/export", "/v1/models"])
    expect((await scraper.request(path)).status).toBe(401);
  for (const stranger of [t.visitor(null), t.visitor(null, `${metricsKey}x`)])
    expect((await stranger.request(`/api/metrics?key=${metricsKey}`)).status).toBe(401);
  expect((await t.request("/api/metrics")).headers.get("content-type")).toMatch(
    /^text\/plain; version=0.0.4/,
  );

  const held = t.model.hold({ input: 1000, output: 50, cacheRead: 400 });
  t.ada.mention(t.general, "Hello");
  await held.requested;
  t.bram.mention(t.general, "And me");
  await t.admitted(2);
  await t.db.update(runs).set({ createdAt: sql`now() - interval '5 minutes'` });
  const busy = await scrape();
  expect(busy).toMatchObject({
    'troupe_open_runs{state="running"}': 1,
    'troupe_open_runs{state="waiting"}': 1,
    'troupe_runs_total{outcome="done"}': 0,
  });
  expect(busy.troupe_queue_oldest_wait_seconds).toBeGreaterThanOrEqual(300);

  t.model.queue({ status: 400, message: "No" });
  t.discord.nextSend.fails("slowMode");
  held.send("Good evening.");
  held.finish();
  await t.ran(2);
  const after = await scrape();
  expect(after).toMatchObject({
    'troupe_runs_total{outcome="done"}': 1,
    'troupe_runs_total{outcome="failed"}': 1,
    'troupe_run_duration_seconds_bucket{le="160",outcome="done"}': 0,
    'troupe_run_duration_seconds_count{outcome="done"}': 1,
    troupe_run_wait_seconds_count: 2,
    'troupe_model_calls_total{purpose="reply",outcome="complete"}': 1,
    'troupe_model_errors_total{kind="rejected"}': 1,
    'troupe_model_tokens_total{purpose="reply",kind="input"}': 1000,
    'troupe_model_tokens_total{purpose="reply",kind="output"}': 50,
    'troupe_model_tokens_total{purpose="reply",kind="cache_read"}': 400,
    'troupe_model_first_token_seconds_count{purpose="reply"}': 1,
    'troupe_deliveries_total{platform="discord",outcome="retrying"}': 1,
    'troupe_deliveries_total{platform="discord",outcome="delivered"}': 2,
    'troupe_bot_state{platform="discord",state="online"}': 1,
    'troupe_bot_state{platform="telegram",state="off"}': 1,
    'troupe_open_runs{state="waiting"}': 0,
    troupe_queue_oldest_wait_seconds: 0,
    'troupe_processes{role="worker"}': 1,
    troupe_database_up: 1,
  });
  for (const name of [
    "troupe_database_size_bytes",
    "process_resident_memory_bytes",
    "process_cpu_seconds_total",
  ])
    expect(after[name]).toBeGreaterThan(0);
  await expect.poll(async () => (await scrape()).troupe_event_loop_delay_seconds_count).toBeGreaterThan(0);
  expect(await text()).not.toMatch(/Tavern|general|Ada|Wren|fake-model|[\da-f]{8}-/);
});

test("a database that hangs costs one reading, and the process's own figures still come", async () => {
  const activity = createActivity();
  const metrics = createMetrics(activity);
  await metrics.scrape(async () => undefined);
  const usage = { inputTokens: 5, outputTokens: -1, cacheReadTokens: 0, cacheWriteTokens: 0 };
  activity.emit("call", { purpose: "summary", state: "complete", usage, cost: 2_500_000, ownKey: true });

  vi.useFakeTimers({ toFake: ["setTimeout"] });
  const hang = vi.fn(() => new Promise(() => {}));
  const scrapes = [metrics.scrape(hang), metrics.scrape(hang)];
  vi.runAllTimers();
  vi.useRealTimers();
  expect(samplesIn((await Promise.all(scrapes))[1])).toMatchObject({
    troupe_database_up: 0,
    'troupe_model_cost_dollars_total{purpose="summary",payer="server"}': 0.0025,
  });
  expect(hang).toHaveBeenCalledOnce();
});
