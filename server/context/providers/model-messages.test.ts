import { createAnthropic } from "@ai-sdk/anthropic";
import { createOpenAICompatible } from "@ai-sdk/openai-compatible";
import { generateText } from "ai";
import { describe, expect, test } from "vitest";
import { plainItem } from "../item.ts";
import { normalise } from "./normalise.ts";

const ANTHROPIC = { provider: "anthropic", modelId: "claude-sonnet-4-6" };
const OPENROUTER = { provider: "openai-compatible", modelId: "anthropic/claude-sonnet-4.6" };

const ITEMS = [
  plainItem("system", "rules"),
  plainItem("user", "first"),
  plainItem("user", "second"),
  { ...plainItem("assistant", ""), toolCalls: [{ id: "c1", name: "roll", input: {}, output: "result" }] },
  plainItem("assistant", "answer"),
  plainItem("user", "alone"),
  plainItem("assistant", "again"),
  { ...plainItem("user", "look"), images: [{ mediaType: "image/png", data: new Uint8Array([1]) }] },
];

/** The body that the real SDK sends, with the boundary on one item. */
async function sent(model, boundary, samplers = {}, more = []) {
  let body = "";
  async function fetch(_, request) {
    body = request.body;
    return new Response("{}", { status: 400 });
  }
  const settings = { name: "openaiCompatible", baseURL: "http://model.test/v1", apiKey: "key", fetch };
  const provider =
    model.provider === "anthropic" ? createAnthropic(settings) : createOpenAICompatible(settings);
  const items = [...ITEMS, ...more].map((item, index) => ({ ...item, cacheBoundary: index === boundary }));
  const prompt = normalise(items, model, { samplers });
  const call = { instructions: prompt.instructions, messages: prompt.messages, ...prompt.samplers };
  await expect(generateText({ model: provider(model.modelId), ...call })).rejects.toMatchObject({
    statusCode: 400,
  });
  return JSON.parse(body);
}

function markedParts(body) {
  const parts = [...(body.system ?? []), ...body.messages.flatMap((message) => message.content ?? [])];
  return parts
    .filter((part) => part.cache_control)
    .map((part) => (part.text ?? part.content ?? "image").trim());
}

describe.each([ANTHROPIC, OPENROUTER])("on the wire to $modelId", (model) => {
  test.each([
    [1, "first"],
    [2, "second"],
    [3, "result"],
    [4, "answer"],
    [5, "alone"],
    [7, "image"],
  ])("breakpoints end the system message and item %i", async (boundary, text) => {
    expect(markedParts(await sent(model, boundary))).toEqual(["rules", text]);
  });

  test("a boundary at the end of the system message is one breakpoint", async () => {
    expect(markedParts(await sent(model, 0))).toEqual(["rules"]);
  });
});

test("a local server gets plain strings, no breakpoints, and its own samplers", async () => {
  const body = await sent({ provider: "openai-compatible", modelId: "qwen3" }, 1, { topK: 40, minP: 0.1 });
  expect(body).toMatchObject({ top_k: 40, min_p: 0.1 });
  expect(body.messages.slice(0, 2)).toEqual([
    { role: "system", content: "rules" },
    { role: "user", content: "first\n\nsecond" },
  ]);
});

test("a preset's late system message, its samplers and its effort get through the SDK", async () => {
  const model = { provider: "openai-compatible", modelId: "z/glm", baseUrl: "https://openrouter.ai/api/v1" };
  const late = { ...plainItem("system", "late"), presetRole: true };
  const body = await sent(model, 1, { topA: 0.2, repetitionPenalty: 1.1, reasoningEffort: "low" }, [late]);
  expect(body).toMatchObject({ top_a: 0.2, repetition_penalty: 1.1, reasoning_effort: "low" });
  expect(body.messages.at(-1)).toEqual({ role: "system", content: "late" });
  expect((await sent(ANTHROPIC, 1, { reasoningEffort: "min" })).output_config).toEqual({ effort: "low" });
});
