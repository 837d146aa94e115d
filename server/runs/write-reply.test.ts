import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { STICKER_TOOL } from "../context/index.ts";

const choose = (sticker_name) => ({ name: STICKER_TOOL, input: { sticker_name } });

async function startWithSticker(model) {
  const t = await startInProcess({ bot: true, model });
  t.tavern.addSticker("Wave", { description: `For greetings in <#${t.general.id}>` });
  const ada = t.discord.addPerson("Ada");
  let runs = 0;
  async function ask(...replies) {
    t.model.queue(...replies);
    ada.mention(t.general, "Hello");
    await t.settled(++runs);
    return t.api.runs.inspect.query((await t.api.runs.list.query({})).items[0]);
  }
  return { t, ask, said: () => t.general.posts.map(({ text, sticker }) => sticker ?? text) };
}

test.each(["anthropic", "google"])("a call and its result go round in %s's format", async (format) => {
  const { t, ask, said } = await startWithSticker({ format });
  await ask({ text: "One moment.", calls: [choose("wave")] }, "There.");
  expect(said()).toEqual(["One moment.\n\nThere.", "Wave"]);
  const [first, second] = t.model.requests;
  expect(first.tools).toContain(STICKER_TOOL);
  expect(second.toolResults).toEqual([expect.stringContaining("will be sent")]);
  expect(second.system).toBe(first.system);
  if (format === "google") expect(second.rawBody).toContain('"thoughtSignature":"signed-');

  await ask("Again.");
  expect(t.model.lastRequest()).toMatchObject({ refusal: null, toolResults: ["Sent."] });
});

test("bad calls come back as results, the steps are bounded, and a late failure keeps the text", async () => {
  const { t, ask, said } = await startWithSticker();
  const usage = { input: 100, output: 10 };
  const bad = [{ name: "launch", input: {} }, { name: STICKER_TOOL, input: "{not json" }, choose(7)];
  const run = await ask({ calls: bad, usage }, { text: "Never mind.", usage });
  expect(t.model.lastRequest().toolResults).toEqual([
    expect.stringContaining("no such tool"),
    expect.stringContaining("sticker_name"),
    expect.stringContaining("expected string"),
  ]);
  expect(t.model.lastRequest().system).toContain("For greetings in #general");
  const preview = await t.api.runs.preview.query({
    scope: { spaceId: t.tavernId, channelId: run.channelId },
  });
  expect(preview.blocks.map(({ tag }) => tag)).toContain("KNOWLEDGE_SERVER_STICKERS");
  expect(run.usage).toMatchObject({ inputTokens: 200, outputTokens: 20 });
  expect(run.steps.filter(({ text }) => text.startsWith("Used "))).toHaveLength(3);

  await ask(...Array(5).fill({ text: "Looking.", calls: [choose("nothing")] }));
  expect(t.model.requests).toHaveLength(7);
  expect(t.model.lastRequest().body.tool_choice).toBe("none");

  await ask({ text: "Hi!", calls: [choose("Wave")] }, { status: 400 });
  await ask({ calls: [choose("Wave")] }, "");
  expect(said()).toEqual(["Never mind.", "Looking.", "Hi!", "Wave", "Wave"]);

  t.general.posts[3].remove();
  await ask("Done.");
  expect(t.model.lastRequest()).toMatchObject({
    prompt: expect.stringContaining("Hi!"),
    toolResults: ["Sent."],
  });
});

test("a model that takes no tools still answers, and is not offered them again", async () => {
  const { t, ask, said } = await startWithSticker({ models: [{ id: "plain", tools: false }] });
  await ask("First.");
  const run = await ask("Second.");
  expect(said()).toEqual(["First.", "Second."]);
  expect(t.model.requests.map(({ tools }) => tools.length > 0)).toEqual([true, false, false]);
  expect(t.model.lastRequest().prompt).not.toContain("Wave");
  expect(run.steps).toContainEqual(
    expect.objectContaining({ text: expect.stringContaining("refuses tools") }),
  );
});

test("where the list of stickers does not fit the window, the tool is not offered either", async () => {
  const { t, ask } = await startWithSticker({ models: ["fake-model", "small"] });
  for (let n = 0; n < 30; n++)
    t.tavern.addSticker(`Wave ${n}`, { description: "A very long wave goodbye. ".repeat(3) });
  const systemPrompt = "Be kind to everyone here. ".repeat(1200);
  await t.api.settings.update.mutate({ scope: { spaceId: t.tavernId }, set: { systemPrompt } });
  const [provider] = (await t.api.models.list.query()).providers;
  const { modelId } = await t.api.models.add.mutate({
    providerId: provider.id,
    model: { name: "small", contextWindow: 2048 },
  });
  await t.api.settings.update.mutate({ scope: { spaceId: t.tavernId }, set: { modelId } });
  await ask("Hi.");
  expect(t.model.lastRequest().prompt).not.toContain("Wave");
  expect(t.model.lastRequest().tools).not.toContain(STICKER_TOOL);
});
