import { expect, test } from "vitest";
import { startTarget } from "../../e2e/fakes/models/test-target.ts";
import { square } from "../../e2e/support/expression-gallery.ts";
import { ask } from "./ask.ts";
import { PROVIDER_KINDS } from "./provider-kinds.ts";

test.each(PROVIDER_KINDS)("%s is sent only what was given, and answers with a message", async (kind) => {
  const { fake, target } = await startTarget(kind);
  fake.queue("<think>Easy.</think>Paris.");
  const userPrompt = "The capital of {{random:a::b}}?";

  expect(await ask({ userPrompt, settings: { model: target }, level: 0, traceType: "quiz" })).toEqual({
    created: expect.any(Date),
    role: "assistant",
    cost: null,
    content: "Paris.",
    input: userPrompt,
    level: 0,
    traceType: "quiz",
    usage: expect.objectContaining({ estimated: false }),
  });
  expect(fake.lastRequest()).toMatchObject({ stream: false, prompt: userPrompt });
});

test.each([
  ["alone", []],
  ["after its question", [{ role: "user", content: "One?" }]],
])("an earlier answer serves as context, %s", async (_name, before) => {
  const { fake, target } = await startTarget("openai-compatible", { strictAlternation: true });
  const settings = { model: target, samplers: { temperature: 0 } };
  fake.queue("One.");
  const first = await ask({ userPrompt: "One?", settings });
  await ask({ systemPrompt: "Count.", messageContext: [...before, first], userPrompt: "Two?", settings });

  expect(fake.lastRequest()).toMatchObject({
    system: "Count.",
    body: { temperature: 0 },
    messages: [
      { role: "user", text: "One?" },
      { role: "assistant", text: "One." },
      { role: "user", text: "Two?" },
    ],
  });
});

test("an empty prompt is refused before any call", async () => {
  const { fake, target } = await startTarget("openai");
  await expect(ask({ userPrompt: " ", settings: { model: target } })).rejects.toMatchObject({
    code: "invalid",
  });
  expect(fake.requests).toEqual([]);
});

test("an abort rejects, so that half an answer is never taken for a whole one", async () => {
  const { fake, target } = await startTarget("openai");
  const held = fake.hold();
  const stop = new AbortController();
  const answer = ask({ userPrompt: "Hi", settings: { model: target }, signal: stop.signal });
  await held.requested;
  stop.abort();
  await expect(answer).rejects.toMatchObject({ name: "AbortError" });
});

test.each(PROVIDER_KINDS)("%s is shown the images that go with a prompt", async (kind) => {
  const { fake, target } = await startTarget(kind);
  const data = await square().png().toBuffer();
  const images = [{ mediaType: "image/png", data }];
  await ask({ userPrompt: "What is it?", images, settings: { model: { ...target, vision: true } } });
  expect(fake.lastRequest().rawBody).toContain(data.toString("base64"));
});
