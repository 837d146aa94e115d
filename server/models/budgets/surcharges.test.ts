import { eq } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import { modelCalls } from "../../../db/schema/index.ts";
import { startTarget } from "../../../e2e/fakes/models/test-target.ts";
import { startBudgets } from "../../../e2e/support/start-budgets.ts";
import { plainItem } from "../../context/index.ts";
import { generate } from "../generate.ts";
import { mostOutput } from "./surcharges.ts";

const MODELS = ["3-5-haiku", "3-7-sonnet", "opus-4-1", "sonnet-4-5", "opus-4-7"].map((id) => `claude-${id}`);

test("the most that Claude may write is what its request allows, at every effort", async () => {
  const ids = [...MODELS, "not-a-claude"];
  const { fake, target } = await startTarget("anthropic", { models: ids });
  for (const modelId of ids) {
    for (const reasoningEffort of [undefined, "min", "low", "medium", "high", "max"] as const) {
      const [model, samplers] = [{ ...target, modelId, maxOutputTokens: 4096 }, { reasoningEffort }];
      await generate({ target: model, items: [plainItem("user", "Hello?")], samplers, stream: true });
      const allowed = JSON.parse(fake.lastRequest().rawBody).max_tokens;
      expect(mostOutput(model, 4096, samplers), `${modelId} ${reasoningEffort}`).toBe(allowed);
    }
  }
});

test("a reservation covers a preset's reasoning effort, and images that are billed dearly", async () => {
  const t = await startBudgets();
  const price = { input: 3, output: 15 };
  const claude = await t.connect("claude-sonnet-4-5", { fake: { format: "anthropic" }, model: { price } });
  const preset = await t.api.presets.create.mutate({ spaceId: t.tavernId, name: "Deep" });
  const samplers = { reasoningEffort: "high" } as const;
  await t.api.presets.update.mutate({ ...preset, name: "Deep", preset: { samplers } });
  await t.set({ modelId: claude.id, presetId: preset.id });
  // Its longest reply costs $0.06, and its thinking up to $0.58.
  const limit = await t.limit({ spaceId: null, measure: "money", hard: 0.5 });
  expect(await t.ask()).toEqual([expect.stringMatching(/^I can’t answer within the budget/)]);
  expect(claude.requests).toEqual([]);
  await limit.change({ hard: 1 });
  expect(await t.ask()).toEqual(["This is claude-sonnet-4-5."]);

  const mini = await t.connect("gpt-4o-mini", {
    model: { vision: true, price: { input: 0.15, output: 0.6 } },
  });
  await t.set({ modelId: mini.id });
  const held = mini.hold();
  const bytes = await sharp({ create: { width: 1024, height: 1024, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const ending = t.turn("Look", { files: [{ name: "map.png", bytes }] });
  expect((await held.requested).images).toHaveLength(1);
  const [reserved] = await t.db.select().from(modelCalls).where(eq(modelCalls.state, "reserved"));
  // What OpenAI bills for its four tiles.
  expect(reserved.inputTokens).toBeGreaterThan(25_501);
  held.send("Red.");
  held.finish();
  await ending;
});
