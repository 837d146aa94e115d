import { expect, test } from "vitest";
import { galleryOf } from "../../../e2e/support/expression-gallery.ts";
import { readReply } from "../../../e2e/support/in-process.ts";
import { shown, startTavern } from "../../../e2e/support/start-tavern.ts";
import { readTape } from "../../runs/tape.ts";

const react = (message: string, emoji: string) => ({ name: "react_to_message", input: { message, emoji } });
const reply = (message: string) => ({ name: "reply_to_message", input: { message } });

test("a persona reacts by handle, with or without words, and a refusal costs only the reaction", async () => {
  const t = await startTavern();
  const cat = t.tavern.addEmoji("cat");
  await galleryOf(t, t.tavernId).item("cat");
  const emojisOn = ({ reactions }: typeof first) => reactions.payload()?.map(({ emoji }) => emoji);

  const first = t.bram.say(t.general, "I passed!");
  const calls = [
    react("[ref_1]", "❤"),
    react("ref_1", "❤️"),
    react("ref_2", ":Cat:"),
    react("ref_9", "👍"),
    react("ref_1", "heart"),
  ];
  t.model.queue({ calls: [...calls, { name: "roll_dice", input: { dice: "3d1+2" } }] }, "Well done");
  const second = t.ada.mention(t.general, "Cheer for Bram");
  await t.ran(1);
  expect(emojisOn(first)).toEqual([{ id: null, name: "❤️" }]);
  expect(emojisOn(second)).toEqual([{ id: cat.id, name: "cat" }]);
  expect(t.discord.requests.filter(({ path }) => path.includes("/reactions/"))).toHaveLength(2);
  for (const told of ["No message has the handle", "is no emoji here", "[1, 1, 1] + 2 = 5"])
    expect(t.model.lastRequest().rawBody).toContain(told);

  t.model.queue({ calls: [react("ref_4", "👍")] }, "");
  const third = t.ada.mention(t.general, "Thanks");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
  expect(emojisOn(third)).toEqual([{ id: null, name: "👍" }]);
  expect(shown(t.general)).toEqual(["bot: Well done"]);

  const strict = t.tavern.addChannel("strict", { botLacks: ["addReactions"] });
  t.model.queue({ calls: [react("ref_1", "👍")] }, "Still here");
  t.ada.mention(strict, "Hello");
  const [run] = await t.ran(1);
  expect(shown(strict)).toEqual(["bot: Still here"]);
  expect(await readTape(t.db, run.id)).toContainEqual(
    expect.objectContaining({
      type: "warning",
      data: { problem: expect.stringContaining("Give its role Add Reactions") },
    }),
  );

  await readReply(await t.send((await t.api.chat.create.mutate({})).id, "Hi")).end;
  expect(t.model.lastRequest().rawBody).toContain("roll_dice");
  expect(t.model.lastRequest().rawBody).not.toMatch(/react_to_message|reply_to_message/);
});

test("a reply goes under the message that the persona chose", async () => {
  const t = await startTavern();
  await t.set({ liveReplies: true });
  const question = t.bram.say(t.general, "When do we meet?");
  t.model.queue({ text: "One moment.", calls: [{ name: "roll_dice", input: { dice: "d6" } }] });
  t.model.queue({ calls: [reply("ref_1")] }, "At noon.");
  t.ada.mention(t.general, "Answer Bram");
  await t.ran(1);
  expect(t.general.posts.filter(({ removed }) => !removed)).toMatchObject([
    { text: "One moment.\n\nAt noon.", replyToId: question.id },
  ]);

  // Writing it again edits it in place, unless it now belongs under another message.
  await t.discord.waitForCommands();
  t.model.queue("At one.");
  t.ada.run(t.general, "retry");
  await t.ran(1);
  const standing = t.general.posts.filter(({ removed }) => !removed);
  expect(standing).toMatchObject([{ text: "At one.", replyToId: t.general.messages[1]?.id }]);

  await t.addPersona("Bard", ["bard"]);
  t.model.queue({ calls: [reply("ref_1")] }, "Bram, at noon.");
  t.ada.say(t.general, "bard, tell him");
  await t.ran(1);
  expect(t.model.lastRequest().rawBody).toContain("cannot be shown as replies");
  expect(shown(t.general).at(-1)).toBe("Bard: Bram, at noon.");
});
