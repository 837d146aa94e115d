import { expect, test } from "vitest";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { describeTriggers } from "./describe-triggers.ts";

const names = (runs) => runs.map(({ name }) => name);

test("personas answer in the order in which they are called, and each other and bots up to the cap", async () => {
  const t = await startTavern();
  const { ada, bram, general } = t;
  const bardId = await t.addPersona("Bard", ["bard"]);
  await t.addPersona("Cook", ["cook"]);

  t.model.queue("Soup. The bard agrees.", "Tea.", "Ale.");
  bram.say(general, "The bombardment was loud.");
  const asked = ada.say(general, `Cook, <@${t.discord.bot.id}> and bard: what is good?`);
  asked.deliver();
  expect(await t.ran(3)).toMatchObject([
    { name: "Cook", cause: "The message has the trigger word “cook”." },
    { name: "Wren", cause: "The message mentions the bot." },
    { name: "Bard" },
  ]);
  expect(shown(general)).toEqual(["Cook: Soup. The bard agrees.", "bot: Tea.", "Bard: Ale."]);
  expect(t.model.lastRequest().prompt).toMatch(/Cook \(replying to Ada, "Cook.*: Soup\..*Wren \(.*: Tea\./s);

  t.model.defaultReply = "Ask the cook or the bard.";
  ada.say(general, "Bard?");
  expect(names(await t.ran(4))).toEqual(["Bard", "Cook", "Bard", "Cook"]);
  expect(await t.silences(1)).toEqual([expect.stringContaining("before a person speaks again")]);

  t.model.defaultReply = "Indeed.";
  const dice = t.discord.addPerson("Dice", { bot: true });
  dice.say(general, "Bard, roll!");
  expect((await t.silences(2))[1]).toContain("another bot");
  await t.set({ answerBots: true, chainCap: 2 });
  bram.say(general, "Carry on.");
  for (let n = 0; n < 3; n++) dice.mention(general, "Roll!");
  expect((await t.silences(3))[2]).toContain("before a person speaks again");
  expect(names(await t.ran(2))).toEqual(["Wren", "Wren"]);

  await t.set({ cast: [bardId], joinInChance: 100 }, "general");
  ada.reply(general.posts[0], "More soup?");
  expect((await t.silences(4))[3]).toContain("not among those who may speak here");
  ada.say(general, "Bard!");
  await t.ran(1);
  ada.say(general, `<@${bram.id}> this is for you`);
  bram.say(general, "Nice weather for a cook.");
  expect(await t.ran(1)).toMatchObject([{ name: "Bard", cause: expect.stringContaining("joined in") }]);

  const stage = t.tavern.addChannel("stage");
  await t.set({ alwaysAnswer: true }, "stage");
  ada.say(stage.addThread("Act one"), "Good evening.");
  expect(await t.ran(1)).toMatchObject([
    { name: "Wren", cause: "Every message is answered in this channel." },
  ]);
  ada.say(stage, "Only you, cook.");
  expect(names(await t.ran(1))).toEqual(["Cook"]);
  ada.dm("Is the cook there?");
  expect(names(await t.ran(1))).toEqual(["Wren"]);

  const [{ id: channelId }] = await t.api.spaces.channels.query({ spaceId: t.tavernId });
  expect(await describeTriggers(t.db, await loadCascade(t.db, { spaceId: t.tavernId, channelId }))).toEqual([
    "Wren answers to a mention of the bot, a reply to its messages, or “@Wren”.",
    "Bard answers to a reply to its messages, “@Bard”, or “bard”.",
    "Any other message has a 100% chance of an answer.",
  ]);
  expect(t.logged).toEqual([]);
});
