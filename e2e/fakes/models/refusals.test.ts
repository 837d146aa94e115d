import { expect, onTestFinished, test } from "vitest";
import { startFakeModel } from "./index.ts";

const user = (content) => ({ role: "user", content });
const assistant = (content) => ({ role: "assistant", content });
const turn = (role, ...parts) => ({ role, parts });
const cached = { type: "text", text: "a", cache_control: { type: "ephemeral" } };
const png = Buffer.from("89504e470d0a1a0a", "hex").toString("base64");
const long = "word ".repeat(200);

async function post(format, { model = "m", key = "right", ...body }) {
  const fake = await startFakeModel({
    format,
    apiKey: "right",
    contextWindow: 50,
    strictAlternation: true,
    models: ["m", "claude-opus-4-7", { id: "blind", vision: false }],
  });
  onTestFinished(fake.close);
  const path = {
    openai: "chat/completions",
    anthropic: "messages",
    google: `models/${model}:generateContent`,
  };
  const response = await fetch(`${fake.url}/${path[format]}`, {
    method: "POST",
    headers: {
      authorization: `Bearer ${key}`,
      "x-api-key": key,
      "x-goog-api-key": key,
      "anthropic-version": "1",
    },
    body: JSON.stringify({
      model,
      max_tokens: 9,
      messages: [user("Hi")],
      contents: [turn("user", { text: "Hi" })],
      ...body,
    }),
  });
  return `${response.status} ${(await response.json()).error?.message}`;
}

const imageUrl = (type) => user([{ type: "image_url", image_url: { url: `data:${type};base64,${png}` } }]);
const imageBlock = (type) => user([{ type: "image", source: { media_type: type, data: png } }]);
const imagePart = (type) => turn("user", { inlineData: { mimeType: type, data: png } });

test.each([
  ["openai", /^200/, { messages: [imageUrl("image/png")] }],
  ["openai", /^401 Incorrect API key/, { key: "wrong" }],
  ["openai", /^404 .*does not exist/, { model: "other" }],
  ["openai", /^400 .*maximum context length/, { messages: [user(long)] }],
  ["openai", /^400 .*non-empty/, { messages: [user("")] }],
  ["openai", /^400 .*alternate/, { messages: [user("a"), user("b")] }],
  [
    "openai",
    /^400 .*role 'tool'/,
    { messages: [user("a"), { role: "tool", tool_call_id: "1", content: "b" }] },
  ],
  ["openai", /^400 .*unsupported image/, { messages: [imageUrl("image/bmp")] }],
  ["openai", /^400 .*only supported by certain/, { model: "blind", messages: [imageUrl("image/png")] }],
  ["anthropic", /^200/, { messages: [user(Array(4).fill(cached)), assistant("Well")], top_k: 4 }],
  ["anthropic", /^401 invalid x-api-key/, { key: "wrong" }],
  ["anthropic", /^404 model: other/, { model: "other" }],
  ["anthropic", /^400 prompt is too long/, { messages: [user(long)] }],
  ["anthropic", /^400 .*non-empty/, { messages: [user(" ")] }],
  ["anthropic", /^400 .*first message/, { messages: [assistant("a"), user("b")] }],
  ["anthropic", /^400 .*alternate/, { messages: [user("a"), user("b")] }],
  ["anthropic", /^400 A maximum of 4/, { messages: [user(Array(5).fill(cached))] }],
  ["anthropic", /^400 .*prefill/, { model: "claude-opus-4-7", messages: [user("a"), assistant("b")] }],
  ["anthropic", /^400 `top_k`/, { model: "claude-opus-4-7", top_k: 4 }],
  ["anthropic", /^400 .*tool_use_id/, { messages: [user([{ type: "tool_result", tool_use_id: "1" }])] }],
  ["anthropic", /^400 .*media_type/, { messages: [imageBlock("image/jpeg")] }],
  ["anthropic", /^400 .*image input/, { model: "blind", messages: [imageBlock("image/png")] }],
  ["google", /^200/, { contents: [imagePart("image/png")] }],
  ["google", /^400 API key not valid/, { key: "wrong" }],
  ["google", /^404 .*not found/, { model: "other" }],
  ["google", /^400 .*token count/, { contents: [turn("user", { text: long })] }],
  ["google", /^400 .*must not be empty/, { contents: [turn("user")] }],
  ["google", /^400 .*alternate/, { contents: [turn("model", { text: "a" })] }],
  [
    "google",
    /^400 .*function response/,
    { contents: [turn("user", { functionResponse: { response: { content: "4" } } })] },
  ],
  ["google", /^400 Unsupported MIME/, { contents: [imagePart("image/bmp")] }],
  ["google", /^400 Image input/, { model: "blind", contents: [imagePart("image/png")] }],
])("the %s format answers %s", async (format, expected, request) => {
  expect(await post(format, request)).toMatch(expected);
});
