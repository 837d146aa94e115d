import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

const PARAGRAPHS = [0, 1, 2].map((n) => `Part ${n}. ${"word ".repeat(300).trim()}`);
const standing = (channel) => channel.posts.filter((post) => !post.removed).map(({ text }) => text);

async function startWriting(options) {
  const t = await startInProcess({ bot: true, ...options });
  const ada = t.discord.addPerson("Ada");
  const ask = async (first) => {
    const held = t.model.hold();
    ada.mention(t.general, "Tell me a story");
    await held.requested;
    held.send(first);
    return held;
  };
  return { t, ada, ask };
}

test("a long reply grows in place, waits out a rate limit, and ends exact, with no thought and no mass ping", async () => {
  const { t, ada, ask } = await startWriting();
  const held = await ask("<think>a secret plan</think>@everyone Once");
  await t.general.waitForText("@everyone Once");

  t.discord.nextEdit.isRateLimited(4);
  held.send(` upon a time.\n\n${PARAGRAPHS[0]}`);
  await t.discord.until("the refused edit", () => t.discord.requests.some(({ status }) => status === 429));
  const other = t.tavern.addChannel("other");
  ada.mention(other, "And here?");
  await other.waitForPosts(1);
  held.send(`\n\n${PARAGRAPHS[1]}\n\n${PARAGRAPHS[2]}`);
  held.finish();
  await t.settled(2);

  expect(standing(t.general).join("\n\n")).toBe(["@everyone Once upon a time.", ...PARAGRAPHS].join("\n\n"));
  expect(t.general.posts).toHaveLength(3);
  expect(t.discord.requests.filter(({ status }) => status === 429)).toHaveLength(1);
  expect(JSON.stringify(t.discord.requests)).not.toContain("secret plan");
  expect(t.general.posts[0].pinged.everyone).toBe(false);
});

test("after a restart it is written afresh over what was posted; a failure leaves a notice, and a deletion nothing", async () => {
  const { t, ada, ask } = await startWriting();
  await ask(`${PARAGRAPHS[0]}\n\n${PARAGRAPHS[1]}`);
  await t.general.waitForPosts(2);
  await t.restart(() => t.model.queue("A shorter tale."));
  await t.settled(1);
  expect(standing(t.general)).toEqual(["A shorter tale."]);
  expect(t.general.posts[0].versions.map(({ text }) => text)).toEqual([PARAGRAPHS[0], "A shorter tale."]);

  await t.discord.waitForConnection(2);
  const failing = await ask("It was a dark");
  await t.general.waitForText("It was a dark");
  t.model.queue({ status: 400 });
  failing.finish("cut");
  await t.settled(2);
  expect(standing(t.general)).toEqual(["A shorter tale.", expect.stringContaining("can't answer")]);

  // As a moderation bot would, before the send has even been answered.
  const send = t.discord.nextSend.isHeld({ posted: true });
  const deleted = await ask("Doomed start");
  await send.reached;
  t.general.posts.at(-1).remove();
  await ada.run(t.general, "help", {}).waitForAnswer();
  send.release();
  deleted.send(" and more");
  await (await deleted.requested).closed;
  await t.settled(3);
  ada.mention(t.general, "Anything else?");
  await t.settled(4);
  expect(standing(t.general).slice(2)).toEqual(["Hello from the fake model."]);
  expect(t.model.lastRequest().prompt).not.toMatch(/It was a dark|Doomed/);
});

test("text that could still turn out to be a thought is not shown, nor any when the setting is off", async () => {
  const { t, ada, ask } = await startWriting();
  const other = t.tavern.addChannel("other");
  await expect.poll(() => t.api.spaces.channels.query({ spaceId: t.tavernId })).toHaveLength(2);
  // A later reply that has been edited twice elsewhere shows that the first had time enough to be posted.
  async function outlast() {
    const held = t.model.hold();
    ada.mention(other, "Count");
    await held.requested;
    held.think("Hm.");
    for (const [word, text] of [
      ["One", "One"],
      [" two", "One two"],
    ]) {
      held.send(word);
      await t.discord.until(text, () => other.posts.at(-1)?.text === text);
    }
    held.send(" three");
    held.finish();
    await t.discord.until("the count", () => other.posts.at(-1)?.text === "One two three");
  }

  t.model.queue("I wonder.\n</think>\nHello.");
  ada.mention(t.general, "Hello");
  await t.settled(1);
  const thinking = await ask("She must not learn of the map.");
  await outlast();
  thinking.send("\n</think>\nOnce there was a fox.");
  thinking.finish();
  await t.settled(3);
  expect(JSON.stringify(t.discord.requests)).not.toMatch(/the map|I wonder/);

  const channels = await t.api.spaces.channels.query({ spaceId: t.tavernId });
  const channelId = channels.find(({ name }) => name === "general").id;
  await t.api.settings.update.mutate({
    scope: { spaceId: t.tavernId, channelId },
    set: { liveReplies: false },
  });
  const whole = await ask("");
  whole.think("Hm.");
  whole.send("In one");
  await outlast();
  whole.send(" piece.");
  whole.finish();
  await t.settled(5);
  expect(t.general.posts.map(({ versions }) => versions.map(({ text }) => text))).toEqual([
    ["Hello."],
    ["Once there was a fox."],
    ["In one piece."],
  ]);
});

test("a speaker whose webhook is deleted in the middle of a reply still posts the whole of it, once", async () => {
  const { t, ada } = await startWriting();
  await t.api.personas.create.mutate({ spaceId: t.tavernId, persona: { name: "Bard" } });
  const held = t.model.hold();
  ada.say(t.general, "@Bard sing");
  held.send("La");
  await t.general.waitForText("La");
  t.general.webhooks[0].remove();
  held.send(" la la.");
  held.finish();
  await t.settled(1);
  expect(t.general.posts.at(-1)).toMatchObject({ speakerName: "Bard", text: "La la la." });
  expect(standing(t.general).filter((text) => text === "La la la.")).toHaveLength(1);
});
