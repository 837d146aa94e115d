import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, people, spaces } from "../../db/schema/index.ts";
import { scanDatabase } from "../../e2e/support/scan-database.ts";
import { signInFromDiscord } from "../../e2e/support/sign-in-from-discord.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";

test("a member opts out, exports and is erased from Discord, and a backfill brings nothing back", async () => {
  const t = await startTavern();
  const { bram, general, tavern } = t;
  const zed = t.discord.addPerson("zedwick");
  const other = tavern.addChannel("other");
  await t.discord.waitForCommands();
  const privacy = async (action: string, channel = general) =>
    (await zed.run(channel, "privacy", { action }).waitForAnswer()).text;
  async function prompt(say: () => unknown) {
    say();
    await t.ran(1);
    return t.model.lastRequest().rawBody;
  }
  const recalled = () => prompt(() => bram.mention(other, "Where is the lantern hidden?"));

  await t.set({ membersMayCondition: true });

  const missed = tavern.addChannel("missed");
  zed.say(missed, "An old qqmissed remark", { unannounced: true });
  t.model.queue("The qqcellar, I see.", "Your qqdiary is safe.");
  const first = zed.mention(general, "The lantern is hidden in the qqcellar");
  await t.ran(1);
  await prompt(() => zed.dm("My qqdiary has a lock"));
  await zed.run(general, "reward", { reason: "More qqpuns" }).waitForAnswer();
  expect(await recalled()).toContain("qqcellar");

  expect(await privacy("memory off")).toContain("Memory is off");
  expect(await recalled()).not.toContain("qqcellar");
  await privacy("Turn memory on for me");
  expect(await privacy("history off")).toContain("left out");
  zed.say(general, "Just qqchatter");
  expect(await prompt(() => zed.mention(general, "A qqquestion"))).toContain("lantern");
  expect(await prompt(() => bram.reply(first, `<@${t.discord.bot.id}> What?`))).not.toMatch(
    /lantern|qqquestion/,
  );
  expect(await scanDatabase(t.db, ["qqchatter"])).toEqual([]);
  await privacy("history on");
  await t.set({ channelNote: { text: "{{setglobalvar::guest::{{user}}}}", depth: 0 } }, "general");
  await prompt(() => zed.mention(general, "Hello again"));

  const call = zed.run(general, "privacy", { action: "export" });
  await expect.poll(() => call.answers).toHaveLength(2);
  expect(call.answers.map((answer) => answer.private)).toEqual([true, true]);
  const exported = Buffer.from(call.answers[1].files[0].bytes).toString();
  expect(exported).toMatch(/qqcellar.*qqdiary is safe.*qqpuns/s);
  expect(exported).not.toContain("What?");

  const words = ["qqcellar", "qqdiary", "qqpuns", "qqquestion", "qqmissed", "zedwick"];
  const held = t.model.hold();
  bram.mention(other, "Where is the lantern hidden?");
  expect((await held.requested).rawBody).toContain("qqcellar");
  expect(await privacy("erase")).toContain("cannot be undone");
  expect(await scanDatabase(t.db, words)).toContain("public.global_variables: zedwick");
  tavern.leave(zed);
  expect(await privacy("erase everything", zed.dmChannel)).toContain("is erased");
  held.think("It is in the qqcellar.");
  held.send("Who knows?");
  held.finish();
  const runCount = () => t.db.execute(sql`select from runs`).then(({ length }) => length);
  await t.settled(await runCount());
  expect(await scanDatabase(t.db, words)).toEqual([]);

  await t.db.update(conversations).set({ syncedAt: null });
  const count = await runCount();
  for (const channel of [general, missed]) bram.mention(channel, "Anything new?");
  await t.settled(count + 2);
  expect(await scanDatabase(t.db, words)).toEqual([]);
  zed.mention(general, "I am back");
  await t.settled(count + 3);
  expect(t.model.lastRequest().prompt).toMatch(/zedwick.*I am back/);
  expect(t.logged).toEqual([]);
});

test("deletions reach other conversations, a crash does not stop an erasure, and a removed server goes", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern } = t;
  await t.set({ membersMayWebChat: true });
  const [doomed, inn] = [tavern.addChannel("doomed"), t.discord.addServer("Inn")];
  const one = ada.mention(general, "The lantern is hidden in the qqcellar");
  ada.mention(doomed.addThread("aside"), "The lantern is hidden under qqstraw");
  ada.mention(general, "The lantern is hidden by the qqwell");
  bram.mention(tavern.addChannel("other"), "The kettle is in the qqattic");
  await t.ran(4);
  const web = await signInFromDiscord(t, bram);
  const say = async (text: string) => {
    const { id } = await web.api.chat.create.mutate({ spaceId: t.tavernId });
    await (await web.send(id, text)).text();
    return id;
  };
  const [kept, deleted] = [
    await say("The lantern is hidden in a qqboot"),
    await say("The lantern is hidden in a qqhat"),
  ];
  await web.api.chat.delete.mutate({ id: deleted });
  await say("Where is the lantern hidden?");
  expect(t.model.lastRequest().rawBody.match(/qq\w+/g)?.toSorted()).toEqual([
    "qqboot",
    "qqcellar",
    "qqstraw",
    "qqwell",
  ]);

  one.remove();
  doomed.remove();
  const messageId = (await web.api.chat.get.query({ id: kept })).messages.find(
    ({ role }) => role === "user",
  ).id;
  await web.api.chat.deleteMessage.mutate({ id: kept, messageId });
  await expect.poll(() => scanDatabase(t.db, ["qqcellar", "qqstraw", "qqboot"])).toEqual([]);

  const eraseAt = async (name: string) =>
    (await t.api.spaces.list.query()).find((space) => space.name === name)?.eraseAt;
  tavern.setAvailable(false);
  inn.remove();
  await expect.poll(() => eraseAt("Inn")).toBeInstanceOf(Date);
  expect(await eraseAt("Tavern")).toBeNull();
  tavern.setAvailable(true);
  await t.restart(async () => {
    await t.db.update(people).set({ erasing: true }).where(eq(people.name, "Ada"));
    await t.db
      .update(conversations)
      .set({ deletedAt: new Date(0) })
      .where(eq(conversations.id, deleted));
    // As if the bot had been invited back while Troupe was down.
    await t.db
      .update(spaces)
      .set({ eraseAt: new Date(0) })
      .where(sql`${spaces.platform} is not null`);
  });
  await expect.poll(() => eraseAt("Inn")).toBeUndefined();
  await expect.poll(() => eraseAt("Tavern")).toBeNull();
  expect(await scanDatabase(t.db, ["qqwell", "qqhat"])).toEqual([]);
  expect(await scanDatabase(t.db, ["qqattic"])).not.toEqual([]);

  await t.restart(() => tavern.remove());
  await expect.poll(() => eraseAt("Tavern")).toBeInstanceOf(Date);
  await t.restart(() =>
    t.db
      .update(spaces)
      .set({ eraseAt: new Date(0) })
      .where(eq(spaces.id, t.tavernId)),
  );
  await expect.poll(() => eraseAt("Tavern")).toBeUndefined();
  expect(await scanDatabase(t.db, ["qqattic", "kettl"])).toEqual([]);
  expect(t.logged.filter((line) => !line.includes("Erased the data"))).toEqual([]);
});
