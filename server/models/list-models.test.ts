import { expect, test } from "vitest";
import { startTarget } from "../../e2e/fakes/models/test-target.ts";
import { listModels } from "./list-models.ts";
import { PROVIDER_KINDS } from "./provider-kinds.ts";

const models = [
  { id: "small", contextWindow: 2048, vision: false },
  { id: "middle", contextWindow: 8192, vision: false },
  { id: "large", contextWindow: 200_000, vision: true },
];
const only = (...fields) =>
  models.map((model) => Object.fromEntries(fields.map((field) => [field, model[field]])));

test.each([
  ["openai", "openai", only("id")],
  ["openai-compatible", "openrouter", models],
  ["openai-compatible", "llama.cpp", models],
  ["openai-compatible", "vllm", only("id", "contextWindow")],
  ["anthropic", undefined, models],
  ["google", undefined, only("id", "contextWindow")],
])("%s (%s) lists its chat models, over all pages, with what it knows", async (kind, dialect, expected) => {
  const { target } = await startTarget(kind, { models, dialect, pageSize: 2 });
  expect(await listModels(target.provider)).toEqual(expected);
});

test.each(PROVIDER_KINDS)("%s explains a wrong key and a missing version", async (kind) => {
  const { fake, target } = await startTarget(kind);
  await expect(listModels({ ...target.provider, apiKey: "wrong" })).rejects.toMatchObject({
    kind: "bad_key",
  });
  await expect(listModels({ ...target.provider, baseUrl: new URL(fake.url).origin })).rejects.toThrow(
    `try ${fake.url}.`,
  );
});

test("a listing in another format points at the kind of provider", async () => {
  const { target } = await startTarget("google", { apiKey: undefined });
  await expect(listModels({ ...target.provider, kind: "openai" })).rejects.toThrow(/kind of provider/);
});

test("a caller's time limit is explained, and any other abort is passed on", async () => {
  const { provider } = (await startTarget("openai")).target;
  const expired = AbortSignal.abort(new DOMException("Too late", "TimeoutError"));
  await expect(listModels(provider, expired)).rejects.toMatchObject({ kind: "timeout" });
  await expect(listModels(provider, AbortSignal.abort())).rejects.toMatchObject({ name: "AbortError" });
});
