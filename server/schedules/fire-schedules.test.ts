import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { people, schedules } from "../../db/schema/index.ts";
import { shown, startTavern } from "../../e2e/support/start-tavern.ts";

const YEAR = new Date().getFullYear() + 1;
const AT = `${YEAR}-07-01T09:00`;

async function start() {
  const t = await startTavern();
  return {
    ...t,
    stored: () => t.db.select().from(schedules).orderBy(schedules.createdAt),
    /** Resolves with what the tool told the model. */
    async remind(say: () => unknown, input: object) {
      t.model.queue({ calls: [{ name: "schedule_message", input: { at: AT, ...input } }] }, "Noted.");
      await say();
      await t.ran(1);
      return t.model.lastRequest().rawBody;
    },
    async fallDue() {
      await t.db.update(schedules).set({ nextAt: sql`now() - interval '9 days'` });
      await t.troupe().services.events.publish(t.db, "schedules");
      await expect.poll(() => t.db.$count(schedules, sql`${schedules.nextAt} < now()`)).toBe(0);
    },
  };
}

test("a reminder keeps its person's clock, pings only them, and comes once after many missed times", async () => {
  const t = await start();
  const { ada, bram, general } = t;
  await t.set({ remindersPerPerson: 2 });
  bram.say(general, "Morning.");
  await ada.run(general, "timezone", { zone: "berlin" }).waitForAnswer("Europe/Berlin");
  const ask = () => ada.mention(general, "Remind me.");
  const water = { text: `Water the ferns, @Bram <@${bram.id}> @everyone`, cron: "0 9 * * *" };
  expect(await t.remind(ask, water)).toMatch(
    /For Ada it is .*Europe\/Berlin.*1 July \d+, 09:00 \(Europe\/Berlin\)/s,
  );
  await t.remind(() => ada.run(general, "retry"), { ...water, at: `${YEAR}-07-02T09:00` });
  expect(await t.stored()).toMatchObject([{ nextAt: new Date(`${YEAR}-07-02T07:00Z`) }]);
  expect(await t.remind(ask, { text: "Then", at: "2020-01-01T09:00" })).toContain("That time has passed");
  await t.remind(() => ada.dm("Remind me."), { text: "See the doctor" });
  expect(await t.remind(ask, { text: "A third" })).toContain("2 of the 2 reminders");

  const inChannel = await ada.run(general, "reminders").waitForAnswer("Water the ferns");
  expect(inChannel).toMatchObject({ private: true, text: expect.not.stringContaining("doctor") });
  await ada.run(ada.dmChannel, "reminders").waitForAnswer("See the doctor");
  await bram
    .run(general, "reminders", { cancel: (await t.stored())[0].id })
    .waitForAnswer("no such reminder");
  expect((await t.api.schedules.list.query({ spaceId: t.tavernId })).items).toMatchObject([
    { place: "Direct message", text: null, personName: null, timeZone: null },
    { place: "#general", text: water.text, personName: "Ada" },
  ]);

  const before = general.posts.length;
  await t.fallDue();
  await t.ran(0);
  expect(general.posts.slice(before)).toMatchObject([
    { text: `<@${ada.id}> ${water.text}`, pinged: { everyone: false, roleIds: [], userIds: [ada.id] } },
  ]);
  expect(ada.dmChannel.posts.at(-1).text).toBe("See the doctor");

  await ada.run(general, "timezone", { zone: "Kuala Lumpur" }).waitForAnswer("Asia/Kuala");
  expect((await t.stored()).map(({ nextAt }) => nextAt.getUTCHours())).toEqual([1]);
  await ada.run(general, "reminders", { cancel: "1" }).waitForAnswer("Cancelled");
  expect(await t.stored()).toEqual([]);
});

test("a reminder is in its person's export, and ends with its message, its channel, their leaving and their erasure", async () => {
  const t = await start();
  const { ada, bram, general } = t;
  const daily = { text: "Stretch", cron: "0 9 * * *" };
  const none = () => expect.poll(t.stored).toEqual([]);

  await t.remind(() => ada.mention(general, "Remind me."), daily);
  general.messages.findLast(({ authorId }) => authorId === ada.id).remove();
  await none();

  const cellar = t.tavern.addChannel("cellar");
  await t.remind(() => ada.mention(cellar, "Remind me."), daily);
  cellar.remove();
  await none();

  const crew = t.tavern.addRole("Crew", []);
  t.tavern.giveRole(ada, crew);
  const attic = t.tavern.addChannel("attic", { restricted: true, openTo: [crew] });
  await t.remind(() => ada.mention(attic, "Remind me."), { text: "Dust", cron: "0 9 * * *" });
  for (const _ of ["with the role", "without it"]) {
    await t.fallDue();
    await t.ran(0);
    expect(shown(attic).filter((post) => post.includes("Dust"))).toHaveLength(1);
    t.tavern.takeRole(ada, crew);
  }
  await ada.run(general, "reminders", { cancel: "all" }).waitForAnswer("Cancelled");

  // Without a privileged intent, Discord does not say that somebody has left.
  await t.remind(() => bram.mention(general, "Remind me."), daily);
  t.tavern.members.delete(bram.id);
  await t.fallDue();
  await none();
  await t.ran(0);
  expect(shown(general).join()).not.toContain("Stretch");

  const { id } = await t.api.chat.create.mutate({});
  await t.api.reminders.setTimeZone.mutate({ timeZone: "Europe/Berlin" });
  await t.api.reminders.setTimeZone.mutate({ timeZone: "Asia/Tokyo", unlessSet: true });
  await t.remind(() => t.send(id, "Remind me."), { ...daily, text: "Strech" });
  const messageId = (await t.api.chat.get.query({ id })).messages.at(-2)?.id ?? "";
  await t.remind(() => t.api.chat.editMessage.mutate({ id, messageId, text: "Remind me!" }), daily);
  expect(await (await t.request("/api/privacy/export")).json()).toMatchObject({
    timeZone: "Europe/Berlin",
    reminders: [{ text: "Stretch" }],
  });
  // It still begins on the day that was asked for.
  await t.api.reminders.setTimeZone.mutate({ timeZone: "Asia/Tokyo" });
  expect(await t.stored()).toMatchObject([{ nextAt: new Date(`${YEAR}-07-01T00:00Z`) }]);
  await t.api.privacy.erase.mutate({ confirm: true });
  await none();
  expect(await t.db.$count(people, sql`${people.timeZone} is not null`)).toBe(0);
});

test("a recurring prompt is an ordinary run that no later prompt sees, within its budget, and passes over a channel that is off", async () => {
  const t = await start();
  const spaceId = t.tavernId;
  const [{ id: channelId }] = await t.api.spaces.channels.query({ spaceId });
  const personaId = await t.addPersona("Moss", []);
  const prompt = {
    channelId,
    personaId,
    text: "Announce the quiz.",
    cron: "0 19 * * 5",
    timeZone: "Europe/Berlin",
  };
  const tooOften = { spaceId, prompt: { ...prompt, cron: "*/30 * * * *" } };
  await expect(t.api.schedules.savePrompt.mutate(tooOften)).rejects.toThrow("at least 60 minutes");
  await t.api.schedules.savePrompt.mutate({ spaceId, prompt });

  t.model.queue("Quiz at seven!");
  await t.fallDue();
  expect(await t.ran(1)).toMatchObject([
    { name: "Moss", state: "done", cause: "An admin scheduled this prompt." },
  ]);
  expect(t.model.lastRequest().messages.at(-1)).toMatchObject({
    role: "user",
    text: expect.stringContaining("Announce the quiz."),
  });
  expect(shown(t.general)).toEqual(["Moss: Quiz at seven!"]);
  t.ada.mention(t.general, "When?");
  await t.ran(1);
  expect(t.model.lastRequest().prompt).toContain("Quiz at seven!");
  expect(t.model.lastRequest().prompt).not.toContain("Announce the quiz.");

  await t.api.budgets.save.mutate({
    limit: { spaceId, scope: "everyone", measure: "tokens", period: "day", hard: 1 },
  });
  await t.fallDue();
  expect(await t.ran(1)).toMatchObject([{ state: "failed" }]);
  expect(t.model.requests).toHaveLength(2);

  await t.set({ enabled: false }, "general");
  await t.fallDue();
  await t.ran(0);
  expect((await t.api.schedules.list.query({ spaceId })).items).toMatchObject([
    { problem: "Replies are turned off here." },
  ]);
});
