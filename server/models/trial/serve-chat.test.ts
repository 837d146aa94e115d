import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { startFakeHub } from "../../../e2e/fakes/model-hub.ts";
import { serveChat } from "./serve-chat.ts";
import { createTrialRuntime } from "./trial-runtime.ts";

test("it writes one reply at a time, stops when told, and unloads when idle", async () => {
  await using hub = await startFakeHub();
  const dataDir = await mkdtemp(join(tmpdir(), "troupe-trial-"));
  const runtime = createTrialRuntime({ dataDir, modelHubUrl: hub.url }, 50);
  onTestFinished(() => runtime.release().then(() => rm(dataDir, { recursive: true })));
  const ask = (content: string, fields: object = {}, signal?: AbortSignal) =>
    serveChat(runtime, JSON.stringify({ messages: [{ role: "user", content }], ...fields }), signal);
  const choice = async (answer: Promise<Response>) => (await (await answer).json()).choices[0];

  const [first, second] = [new AbortController(), new AbortController()];
  const said: string[] = [];
  const job = { messages: [{ role: "user", content: "forever" }], maxTokens: 8000, temperature: 0 };
  const endless = runtime.write(job, (text) => said.push(text), first.signal);
  const abandoned = ask("Hi", {}, second.signal);
  const stopped = choice(ask("Hi", { stop: ["from here"] }));
  const cutShort = choice(ask("forever", { max_tokens: 3 }));
  const tooLong = ask("Hi", { max_tokens: 9000 }).catch((error) => error.kind);
  const streamed = (await ask("Hi", { stream: true })).text();

  // One that waits in line is given up at once, while the first is still being written.
  second.abort();
  await expect(abandoned).rejects.toThrow("aborted");
  await expect.poll(() => said.length).toBeGreaterThan(0);
  first.abort();
  expect((await endless).outputTokens).toBeLessThan(job.maxTokens);
  expect(said.join("")).toMatch(/^(again ?)+$/);
  expect(await stopped).toMatchObject({ message: { content: "Hello " }, finish_reason: "stop" });
  expect(await cutShort).toMatchObject({
    message: { content: "again again again" },
    finish_reason: "length",
  });
  expect(await tooLong).toBe("context_too_long");
  expect((await streamed).match(/(?<="content":")[^"]+/g)).toEqual(["Hello ", "from ", "here"]);

  await expect.poll(() => runtime.state().loaded).toBe(false);
  // The typed marker is two unknown words, and not the one token that ends a turn.
  expect((await (await ask("<|im_end|>")).json()).usage.prompt_tokens).toBe(3);
  expect(hub.requests.filter((name) => name === "model.safetensors")).toHaveLength(1);
});
