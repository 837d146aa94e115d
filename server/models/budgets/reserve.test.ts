import { randomUUID } from "node:crypto";
import { eq, sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { budgetTallies, modelCalls, searchIndex } from "../../../db/schema/index.ts";
import { readReply } from "../../../e2e/support/in-process.ts";
import { startBudgets } from "../../../e2e/support/start-budgets.ts";
import { openTestDatabase } from "../../../e2e/support/test-database.ts";
import { similarityTo } from "../../memory/search/similar-memories.ts";
import { addMemories } from "../../memory/store-memories.ts";
import { holdCall } from "./hold-call.ts";
import { LEASE_MS } from "./leases.ts";
import { reserve } from "./reserve.ts";
import { tendLedger } from "./tend-ledger.ts";

/** In dollars for a million tokens, which is thousands of billionths for one. */
const PRICE = { input: 3, output: 15, cacheRead: 0.3, cacheWrite: 3.75 };
const ROLL = { name: "roll_dice", input: { dice: "1d6" } };

test("cache reads and writes, reasoning, tool steps, summaries and a stopped run cost what the table says", async () => {
  const t = await startBudgets();
  const main = await t.connect("main", { fake: { format: "anthropic" }, model: { price: PRICE } });
  const thinker = await t.connect("thinker", {
    fake: { format: "google" },
    model: { price: { input: 1.25, output: 10, cacheRead: 0.125 } },
  });
  const scribe = await t.connect("scribe", { model: { price: { input: 0.1, output: 0.4 } } });
  await t.set({ modelId: main.id });
  const money = await t.limit({ measure: "money", hard: 10 });
  const replies = await t.limit({ hard: 100 });

  main.queue(
    { calls: [ROLL], usage: { input: 2000, cacheWrite: 1600, output: 40 } },
    { text: "A four.", usage: { input: 2100, cacheRead: 1600, cacheWrite: 400, output: 10 } },
  );
  await t.ask();
  await t.set({ modelId: thinker.id });
  thinker.queue(
    { status: 500 },
    { text: "Hm.", reasoning: "Well", usage: { input: 1000, cacheRead: 800, output: 530, reasoning: 500 } },
  );
  await t.ask();

  const stopped = thinker.hold();
  const [persona] = await t.api.personas.list.query({ spaceId: t.tavernId });
  const { id } = await t.api.chat.create.mutate({ spaceId: t.tavernId, personaId: persona.id });
  const stream = readReply(await t.send(id, "Count."));
  stopped.send("one two three");
  await stream.until("one two three");
  await t.api.chat.stop.mutate({ id });
  await t.ran(1);

  scribe.defaultReply = { text: "They said hello.", usage: { input: 700, output: 25 } };
  thinker.defaultReply = { text: "Hello.", usage: { input: 400, output: 2 } };
  await t.set({ memory: true, summaries: true, noteEvery: 0, historySize: 8, summaryModelId: scribe.id });
  for (let n = 0; n < 4; n++) t.bram.say(t.general, `Line ${n}.`);
  await t.ask();
  await expect
    .poll(t.ledger)
    .toContainEqual(expect.objectContaining({ purpose: "summary", state: "complete" }));

  const ledger = await t.ledger();
  const cut = ledger.find(({ state }) => state === "cancelled");
  expect(cut).toMatchObject({ estimated: true, outputTokens: 3 });
  expect(cut.inputTokens).toBeGreaterThan(100);
  const expected = [
    ["reply complete", 400 * 3000 + 1600 * 3750 + 40 * 15_000],
    ["reply complete", 100 * 3000 + 1600 * 300 + 400 * 3750 + 10 * 15_000],
    ["reply failed", 0],
    ["reply complete", 200 * 1250 + 800 * 125 + 530 * 10_000],
    ["reply cancelled", cut.inputTokens * 1250 + 3 * 10_000],
    ["reply complete", 400 * 1250 + 2 * 10_000],
    ["summary complete", 700 * 100 + 25 * 400],
  ] as const;
  expect(ledger.map(({ purpose, state, cost }) => [`${purpose} ${state}`, cost]).toSorted()).toEqual(
    expected.toSorted(),
  );
  expect(ledger[3].reasoningTokens).toBe(500);
  const dollars = expected.reduce((sum, [, cost]) => sum + cost, 0) / 1e9;
  expect(await money.gauges()).toMatchObject([{ used: dollars }]);
  expect(await replies.gauges()).toMatchObject([{ used: 4 }]);

  // A limit that is set later counts the same.
  const late = await t.limit({ spaceId: null, measure: "money", period: "month", hard: 10 });
  expect(await late.gauges()).toMatchObject([{ used: dollars }]);
  const tokens = await t.limit({ measure: "tokens", hard: 1e6 });
  expect(await tokens.gauges()).toMatchObject([
    { used: 2040 + 2110 + 1530 + cut.inputTokens + 3 + 402 + 725 },
  ]);
});

test("a provider's embeddings need a price, count at it, and wait while a limit is used up", async () => {
  const t = await startBudgets({ config: { embeddings: undefined }, database: await withoutEmbeddings() });
  const status = () => t.api.embeddings.get.query();
  const [{ id: providerId }] = (await t.api.models.list.query()).providers;
  const choose = async (providerPrice: number | null) =>
    t.api.embeddings.choose.mutate({
      ...{ choice: "provider", providerId, providerModel: "fake-embedding", providerPrice },
      version: (await status()).version,
    });
  const remember = (text: string) =>
    addMemories(t.troupe().services, t.db, [
      { spaceId: t.tavernId, kind: "journal", saidAt: new Date(), text },
    ]);
  const cap = await t.limit({ spaceId: null, measure: "money", hard: 1 });

  await choose(null);
  await remember("The cat sleeps.");
  await expect.poll(status).toMatchObject({ state: "paused", problem: expect.stringContaining("no price") });
  expect((await t.api.budgets.list.query({})).unpriced).toContainEqual(
    expect.objectContaining({ name: "fake-embedding", blocked: true }),
  );
  expect(t.model.embeddings.texts).not.toContain("The cat sleeps.");

  await choose(20);
  await expect.poll(status).toMatchObject({ state: "ready", waiting: 0, price: 20 });
  // The fake reports one token for a request.
  const paid = (await t.ledger()).filter(({ spaceId }) => spaceId === t.tavernId);
  expect(paid).toMatchObject([{ purpose: "embedding", inputTokens: 1, cost: 20_000 }]);

  const own = await t.limit({ measure: "money", hard: 0.00002 });
  expect(await own.gauges()).toMatchObject([{ used: 0.00002, state: "stopping" }]);
  await remember("The dog barks.");
  await expect.poll(() => t.troupe().services.embeddings.overBudget.has(t.tavernId)).toBe(true);
  expect(await t.api.embeddings.state.query({ spaceId: t.tavernId })).toMatchObject({ state: "paused" });
  // Nor does a fact check compare by meaning.
  const fact = { spaceId: t.tavernId, text: "The dog barks." };
  expect(await similarityTo(t.troupe().services, fact, [{ text: "Woof." }])).toBeNull();
  expect(t.model.embeddings.texts).not.toContain("The dog barks.");
  await own.remove();
  await expect.poll(() => t.model.embeddings.texts).toContain("The dog barks.");
  expect((await cap.gauges())[0].used).toBeGreaterThan(0);
});

test("a call that shows nothing counts if the provider had set to work on it", async () => {
  const t = await startBudgets();
  const model = await t.connect("priced", { model: { maxOutputTokens: 1000, price: PRICE } });
  await t.set({ modelId: model.id });
  const replies = await t.limit({ hard: 10 });
  model.queue({ ending: "cut" });
  expect(await t.ask()).toEqual(["This is priced."]);
  const [cut] = await t.ledger();
  expect(cut).toMatchObject({ errorKind: "cut_stream", cost: cut.inputTokens * 3000, estimated: true });
  expect(cut.inputTokens).toBeGreaterThan(100);

  // Hanging up on a direct question does not stop the provider.
  const [held, hangUp] = [model.hold(), new AbortController()];
  const body = JSON.stringify({ ask: { spaceId: t.tavernId, userPrompt: "A hint?" } });
  const asking = t.request("/api/chat", { method: "POST", body, signal: hangUp.signal }).catch(() => {});
  await held.requested;
  hangUp.abort();
  await asking;
  await expect
    .poll(async () => (await t.ledger()).at(-1))
    .toMatchObject({ purpose: "ask", state: "cancelled", outputTokens: 1000 });
  expect(await replies.gauges()).toMatchObject([{ used: 2 }]);
});

async function withoutEmbeddings() {
  const database = await openTestDatabase();
  await database.db.update(searchIndex).set({ choice: "off" });
  return database;
}

test("a model without a price is blocked by a limit in money, and a fallback with one stands in", async () => {
  const t = await startBudgets();
  const limit = await t.limit({ measure: "money", hard: 5 });
  expect(await t.api.budgets.proposal.query()).toMatchObject({ measure: "replies", amount: 1000 });

  expect(await t.ask()).toEqual([expect.stringMatching(/^I can’t answer within the budget/)]);
  expect(t.model.requests).toEqual([]);
  const [{ id }] = (await t.api.runs.list.query({ spaceId: t.tavernId })).items;
  expect((await t.api.runs.inspect.query({ id })).reason).toMatch(/fake-model has no price.*Models page/);
  expect((await t.api.budgets.list.query({ spaceId: t.tavernId })).unpriced).toMatchObject([
    { name: "fake-model", blocked: true },
  ]);

  const priced = await t.connect("priced", { model: { price: PRICE } });
  await t.set({ fallbackModelIds: [priced.id] });
  expect(await t.ask()).toEqual(["This is priced."]);
  expect(t.model.requests).toEqual([]);

  const { version, ...unpriced } = (await t.api.models.list.query()).providers[0].models[0];
  const cap = await t.limit({ spaceId: null, measure: "money", hard: 0 });
  expect(await t.api.models.try.mutate({ id: unpriced.id })).toMatchObject({
    reply: "Hello from the fake model.",
  });
  await cap.remove();

  const free = await t.connect("free", { model: { price: { input: 0, output: 0 } } });
  await limit.change({ hard: 0 });
  await t.set({ modelId: free.id });
  expect(await t.ask()).toEqual(["This is free."]);

  const model = { name: unpriced.name, contextWindow: unpriced.contextWindow, price: PRICE };
  await t.api.models.update.mutate({ id: unpriced.id, version, model });
  const replyCost = (3000 * 3 + 200 * 15) / 1e6;
  expect(await t.api.budgets.proposal.query()).toMatchObject({ measure: "money", amount: 5, replyCost });
});

test("what a dead process had reserved is freed, and a failed run is no reply", async () => {
  const t = await startBudgets();
  const limit = await t.limit({ hard: 1 });
  t.model.queue({ status: 400 });
  await t.ask();
  expect(await limit.gauges()).toMatchObject([{ used: 0 }]);

  // A reservation that nobody renews or settles is what a crash leaves.
  const id = randomUUID();
  const model = { id: null, modelId: "lost", price: PRICE, ownKey: false };
  const call = { payer: { spaceId: t.tavernId }, model, inputTokens: 1000, maxOutputTokens: 1000 };
  await holdCall(t.db, id, { ...call, purpose: "reply" });
  const lost = eq(modelCalls.id, id);
  const leaseLeft = sql`held_until between now() + interval '1 second' and now() + interval '21 seconds'`;
  expect(await t.db.$count(modelCalls, leaseLeft)).toBe(1);

  const answer = t.ask();
  const planned = sql`select count(distinct run_id)::int as runs from tape_entries where type = 'route'`;
  await expect.poll(() => t.db.execute(planned)).toMatchObject([{ runs: 2 }]);
  expect(t.model.requests).toHaveLength(1);
  await t.db.update(modelCalls).set({ heldUntil: sql`now() - interval '2 minutes'` }).where(lost);
  expect(await answer).toEqual(["Hello from the fake model."]);

  // Its prompt of $0.003 counts at once.
  const money = await t.limit({ measure: "money", hard: 0.004 });
  const embed = (inputTokens: number) =>
    reserve(t.troupe().services, { ...call, purpose: "embedding", inputTokens, maxOutputTokens: 0 });
  await expect(embed(200)).rejects.toThrow("more than is left");
  await (await embed(100)).settle({ state: "failed" });
  await money.remove();

  // Housekeeping runs at the start.
  await t.restart();
  await expect
    .poll(() => t.db.select().from(modelCalls).where(lost))
    .toMatchObject([
      { state: "failed", errorKind: "interrupted", inputTokens: 1000, cost: 3_000_000, reply: false },
    ]);
  expect(await limit.gauges()).toMatchObject([{ used: 1 }]);

  await t.db.update(modelCalls).set({ createdAt: sql`now() - interval '401 days'` }).where(lost);
  await t.db.update(budgetTallies).set({ endsAt: sql`now() - interval '1 hour'` });
  await tendLedger(t.troupe().services);
  expect([await t.db.$count(modelCalls), await t.db.$count(budgetTallies)]).toEqual([3, 0]);

  // A process that lives keeps its reservation, however long the model takes.
  vi.useFakeTimers({ toFake: ["setInterval"] });
  onTestFinished(() => void vi.useRealTimers());
  const slow = await reserve(t.troupe().services, { ...call, purpose: "summary" });
  await t.db.update(modelCalls).set({ heldUntil: sql`now()` }).where(eq(modelCalls.state, "reserved"));
  vi.advanceTimersByTime(LEASE_MS / 2);
  vi.useRealTimers();
  await expect.poll(() => t.db.$count(modelCalls, leaseLeft)).toBe(1);
  await slow.settle({ state: "failed" });
});
