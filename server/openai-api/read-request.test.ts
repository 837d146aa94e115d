import { expect, test } from "vitest";
import { readRequest } from "./read-request.ts";

const hello = { role: "user", content: "Hello" };
const read = (more: object) => readRequest({ model: "wren", messages: [hello], ...more });
const saying = (...content: object[]) => ({ messages: [{ role: "user", content }] });
const picture = (url: string) => saying({ type: "image_url", image_url: { url } });

test("what clients send without asking for anything is let through, and leaves the preset alone", () => {
  const { samplers } = read({
    ...{ n: 1, tools: [], tool_choice: "auto", logprobs: false, logit_bias: {}, user: "ada", audio: null },
    ...{ response_format: { type: "text" }, stream_options: null, stop: [], max_tokens: null, store: false },
    ...{ top_p: 1, top_k: 0, frequency_penalty: 0, presence_penalty: 0, repetition_penalty: 1, seed: -1 },
  });
  expect(samplers).toEqual({});
  expect(read({ temperature: 0, seed: 0, stop: "END" }).samplers).toEqual({
    temperature: 0,
    seed: 0,
    stopSequences: ["END"],
  });
});

test.each([
  ["n", { n: 2 }],
  ["tools", { tools: [{ type: "function", function: { name: "weather" } }] }],
  ["tool_choice", { tool_choice: "required" }],
  ["response_format", { response_format: { type: "json_object" } }],
  ["logprobs", { logprobs: true }],
  ["logit_bias", { logit_bias: { 1: -100 } }],
  ["modalities", { modalities: ["text", "audio"] }],
  ["reasoning_effort", { reasoning_effort: "none" }],
  ["constructor", { constructor: 1 }],
  ["temperature", { temperature: 3 }],
  ["max_tokens", { max_tokens: 0 }],
  ["model", { model: undefined }],
  ["messages", { messages: [] }],
  ["messages", { messages: [{ role: "system", content: "Be brief." }] }],
  ["messages", { messages: [hello, { role: "assistant", content: "Hi" }, { role: "user", content: " " }] }],
  ["messages[1].role", { messages: [hello, { role: "tool", content: "Sunny" }] }],
  ["messages[0].role", { messages: [{ role: "narrator", content: "Once" }] }],
  ["messages[0].tool_calls", { messages: [{ role: "assistant", tool_calls: [{}] }, hello] }],
  ["messages[0].content", { messages: [{ role: "user", content: "a".repeat(32_001) }] }],
  ["messages[0].content", { messages: [{ role: "user", content: 7 }] }],
  ["messages[0].content[0].type", saying({ type: "input_audio" })],
  ["messages[0].content[0].text", saying({ type: "text" })],
  ["messages[0].content[0].image_url", picture("https://pictures.example/cat.png")],
  ["messages[0].content[0].image_url", picture(`data:image/png;base64,${btoa("only words")}`)],
])("%s is refused by name", (param, more) => {
  expect(() => read(more)).toThrow(
    expect.objectContaining({
      status: 400,
      message: expect.stringContaining(param),
      particulars: expect.objectContaining({ param }),
    }),
  );
});
