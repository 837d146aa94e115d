import { expect, test } from "vitest";
import { startFakeModel } from "../../e2e/fakes/models/index.ts";
import { plainItem } from "../context/index.ts";
import { replySchema } from "../structure/fields-of.ts";
import { generate } from "./generate.ts";
import { takesSchema } from "./takes-schema.ts";

test.each([
  ["openai", "gpt-4.1", true, true],
  ["anthropic", "claude-sonnet-4-5", true, true],
  ["anthropic", "claude-opus-4-1-20250805", true, true],
  ["anthropic", "claude-sonnet-4-20250514", false, false],
  ["anthropic", "claude-3-haiku-20240307", false, false],
  ["google", "gemini-2.5-flash", true, false],
  ["google", "gemini-3-pro-preview", true, true],
  ["google", "gemma-3-27b-it", false, false],
  ["openai-compatible", "qwen3", true, false],
  ["openai-compatible", "openai/gpt-4.1", true, true],
])("%s %s: alone %s, beside tools %s", (kind, modelId, alone, besideTools) => {
  const takes = (tools: boolean, prefill = false) =>
    takesSchema({ provider: { kind }, modelId }, { tools, prefill });
  expect([takes(false), takes(true), takes(false, true)]).toEqual([alone, besideTools, false]);
});

test.each([true, false])(
  "OpenAI gets a strict schema, and text that breaks it still comes back (stream: %s)",
  async (stream) => {
    await using fake = await startFakeModel({ format: "openai" });
    fake.queue("No JSON here");
    const provider = { kind: "openai", baseUrl: fake.url, apiKey: "key" };
    const schema = replySchema([{ name: "trust", type: "number" }]);
    const { text } = await generate({
      target: { provider, modelId: fake.modelId, contextWindow: 8000, maxOutputTokens: 100, vision: false },
      items: [plainItem("user", "Hello")],
      schema,
      stream,
    });
    expect(text).toBe("No JSON here");
    expect(fake.lastRequest().body.response_format).toEqual({
      type: "json_schema",
      json_schema: { name: "reply", strict: true, schema },
    });
  },
);
