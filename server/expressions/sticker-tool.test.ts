import { desc } from "drizzle-orm";
import { expect, test } from "vitest";
import { runs } from "../../db/schema/index.ts";
import { galleryOf, square } from "../../e2e/support/expression-gallery.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { STICKER_TOOL } from "../context/index.ts";
import { loadRunSetting } from "../runs/load-run-setting.ts";
import { stickerTool } from "./sticker-tool.ts";

const pick = (...names: string[]) => ({
  calls: names.map((name) => ({ name: STICKER_TOOL, input: { sticker_name: name } })),
});

async function startTavern() {
  const t = await startInProcess({ bot: true });
  const ada = t.discord.addPerson("Ada");
  let turns = 0;
  /** Resolves with what was posted in answer, once the model has given these replies. */
  async function turn(say: string | (() => unknown), ...replies: Parameters<typeof t.model.queue>) {
    const before = t.discord.posts.length;
    t.model.queue(...replies);
    if (typeof say === "string") ada.mention(t.general, say);
    else await say();
    await t.settled(++turns);
    return t.discord.posts.slice(before);
  }
  return { t, ada, turn, gallery: galleryOf(t, t.tavernId), told: () => t.model.lastRequest().rawBody };
}

test("each kind of expression reaches the channel and the web chat", async () => {
  const { t, ada, turn, gallery, told } = await startTavern();
  const spaceId = t.tavernId;
  const [png, gif] = [await square().png().toBuffer(), await square().gif().toBuffer()];
  const bard = await t.api.personas.create.mutate({
    spaceId,
    persona: { name: "Bard", triggerWords: ["bard"] },
  });
  await gallery.upload({ name: "Deep Bow" }, gif);
  await gallery.addLink("Dance");
  await gallery.addLink("Lute", { personaIds: [bard.id] });
  t.tavern.addSticker("Encore", { tag: "clap", description: `As in <#${t.general.id}>`, bytes: png });
  t.tavern.addEmoji("gone", { available: false });
  const cat = t.tavern.addEmoji("cat", { format: "gif" });
  await gallery.item("cat");

  expect(await turn("One", pick("ENCORE", "Dance"), "Yes :Cat: :gone: `:cat:`")).toMatchObject([
    { text: `Yes <a:cat:${cat.id}> :gone: \`:cat:\`` },
    { text: "", sticker: "Encore" },
  ]);
  expect(told()).toContain("can have only one");
  expect(t.model.lastRequest().system).toContain(
    '- "Dance"\n- "Deep Bow"\n- "Encore" (Expresses clap; As in #general)\nTo send one',
  );

  expect(await turn("Two", pick("bow"), pick("deep bow"), "Thanks")).toMatchObject([
    { text: "Thanks" },
    { files: [{ name: "Deep-Bow.gif", bytes: new Uint8Array(gif) }] },
  ]);
  expect(told()).toContain('The nearest names are \\"Deep Bow\\"');

  expect(await turn("Three", pick("Lute"), pick('"Dance"'), "Look")).toMatchObject([
    { text: "Look" },
    { text: "https://example.com/a.gif" },
  ]);
  expect(told()).toContain('no sticker called \\"Lute\\"');

  expect(await turn(() => ada.say(t.general, "Play, bard"), pick("Encore"), "Gladly")).toMatchObject([
    { speakerName: "Bard", text: "Gladly" },
    { speakerName: "Bard", sticker: undefined, files: [{ name: "Encore.png", bytes: new Uint8Array(png) }] },
  ]);
  expect(t.model.lastRequest().system).toContain('- "Lute"');

  const chat = await t.api.chat.create.mutate({ spaceId });
  await turn(async () => readReply(await t.send(chat.id, "Hi")).end, pick("Deep Bow"), "Hello :cat:");
  expect((await t.api.chat.get.query({ id: chat.id })).messages.at(-1)).toMatchObject({
    content: "Hello :cat:",
    expression: { id: (await gallery.item("Deep Bow")).id, name: "Deep Bow" },
  });
});

test("a sticker that is refused, withdrawn or out of place never costs the text", async () => {
  const { t, ada, turn, gallery, told } = await startTavern();
  const textOnly = (text: string) => [{ text, sticker: undefined }];
  const cursed = t.tavern.addSticker("Cursed", { rejected: true });
  t.tavern.addSticker("Encore");
  await gallery.item("Encore");

  expect(await turn("One", pick("Cursed"), "Still here")).toMatchObject(textOnly("Still here"));
  const { id, state } = await gallery.item("Cursed");
  expect(state).toEqual({ code: "rejected", reason: expect.stringMatching(/sticker/) });
  expect(await turn("Two", pick("Cursed"), "No")).toMatchObject(textOnly("No"));
  expect(t.model.lastRequest().system).not.toContain("Cursed");
  await t.api.expressions.clearRejection.mutate({ id });
  expect((await gallery.item("Cursed")).state.code).toBe("ready");
  await turn("Three", pick("Cursed"), "Again");
  cursed.update({ rejected: false, description: "Mended" });
  await expect.poll(async () => (await gallery.item("Cursed")).state.code).toBe("ready");

  /** Calls the tool as the latest run would, with what that run read when it began. */
  async function lateCall() {
    const { services } = t.troupe();
    const [run] = await t.db.select().from(runs).orderBy(desc(runs.createdAt));
    const context = { services, setting: await loadRunSetting(services, run), enclosures: {} };
    return () =>
      stickerTool.run({ sticker_name: "Cursed" }, { ...context, signal: new AbortController().signal });
  }
  await turn(() => ada.dm("Psst"), "Quietly");
  expect(told()).not.toContain(STICKER_TOOL);
  await expect((await lateCall())()).rejects.toThrow(/No sticker can be sent here/);

  t.model.queue(pick("Encore"));
  const held = t.model.hold();
  async function withdraw() {
    ada.mention(t.general, "Four");
    await held.requested;
    await gallery.change("Encore", { enabled: false });
    held.send("Alas");
    held.finish();
  }
  expect(await turn(withdraw)).toMatchObject(textOnly("Alas"));

  const call = await lateCall();
  await t.api.settings.update.mutate({ scope: { spaceId: t.tavernId }, set: { stickers: false } });
  await expect(call()).rejects.toThrow(/No sticker can be sent here/);
  await turn("Five", "Plain");
  expect(t.model.lastRequest()).toMatchObject({
    tools: expect.not.arrayContaining([STICKER_TOOL]),
    system: expect.not.stringContaining("stickers"),
  });
});
