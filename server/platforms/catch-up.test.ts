import { asc, eq, like, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { bots, conversations, messages, people, runs, shards } from "../../db/schema/index.ts";
import { refusal } from "../../e2e/fakes/discord/refusal.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";
import { NAMELESS } from "../accounts/person-of-identity.ts";
import { reshard } from "./shard-rows.ts";

const minutesAgo = (minutes: number) => ({ sentAt: new Date(Date.now() - minutes * 60_000) });
const bare = (text: string) => text.replace(/<@\d+> /, "");
const readsOf = (t, channel) =>
  t.discord.requests.filter(
    ({ method, path }) => method === "GET" && path === `/channels/${channel.id}/messages`,
  );

/** What each run answers, oldest first. */
async function answered(t) {
  const rows = await t.db
    .select({ content: messages.content })
    .from(runs)
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .orderBy(asc(runs.seq));
  return rows.map(({ content }) => bare(content));
}

test("what called a persona during downtime is answered once, in its order, or has its reason", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern, discord } = t;
  const [cy, dee, troll] = ["Cy", "Dee", "Troll"].map((name) => discord.addPerson(name));
  const muted = tavern.addRole("Muted");
  tavern.giveRole(dee, muted);
  const [quiet, off] = ["quiet", "off"].map((name) => tavern.addChannel(name));
  const hidden = tavern.addChannel("hidden", { botLacks: ["view"] });
  await t.addPersona("Bard", ["bard"]);
  await t.set({ deny: { roles: [{ id: muted.id, name: "Muted" }], people: [] } });
  await t.set({ catchUpMinutes: 0 }, "off");
  ada.say(quiet, "Evening");
  ada.mention(general, "Before");
  await t.ran(1);
  ada.dm("Before, in private");
  await t.ran(1);

  let thread = general;
  await t.restart(() => {
    ada.mention(general, "Long ago", minutesAgo(40));
    bram.say(general, "A song, bard, long ago", minutesAgo(30));
    bram.say(general, "Chatter, long ago", minutesAgo(20));
    ada.mention(general, "First", minutesAgo(14));
    dee.mention(general, "Denied by role");
    troll.mention(general, "Banned since");
    tavern.ban(troll);
    ada.mention(general, "Deleted since").remove();
    for (let n = 0; n < 100; n++) bram.say(general, "", { system: "join" });
    bram.say(general, "Second, bard");
    thread = general.addThread("aside");
    bram.mention(thread, "In a new thread");
    ada.dm("In private");
    ada.mention(off, "Not looked for");
    ada.mention(hidden, "Not readable");
    let failures = 2;
    discord.interfere(({ method, path }, act) => {
      const isRead = method === "GET" && path === `/channels/${general.id}/messages`;
      return isRead && failures-- > 0 ? refusal("serverError") : act();
    });
    discord.gateway.afterReady = () => cy.mention(general, "Live");
  });
  await t.ran(5);

  const all = await answered(t);
  expect(all.filter((text) => /First|Second|Live/.test(text))).toEqual(["First", "Second, bard", "Live"]);
  expect(all).toEqual(expect.arrayContaining(["In a new thread", "In private"]));
  expect(await t.silences(3)).toEqual([
    expect.stringContaining("too old"),
    expect.stringContaining("too old"),
    expect.stringContaining("never answered"),
  ]);
  expect(thread.posts).toHaveLength(1);
  expect([quiet, off, hidden].flatMap((channel) => readsOf(t, channel))).toEqual([]);

  // As after a crash, which leaves no word of what was dealt with in the last minute.
  discord.gateway.afterReady = undefined;
  await t.restart(() => t.db.update(shards).set({ heardIn: {} }));
  await t.botOnline();
  for (const channel of [general, thread]) cy.mention(channel, "After");
  await t.ran(2);
  expect((await answered(t)).slice(-2)).toEqual(["After", "After"]);
  expect(t.logged).toEqual([]);
});

test("nothing from before the very first connection is answered, then or after a restart", async () => {
  const t = await startInProcess();
  const ada = t.discord.addPerson("Ada");
  ada.mention(t.general, "Before the bot was set up");
  await t.api.bots.connect.mutate({ platform: "discord", token: t.discord.token });
  await t.botOnline();
  await t.restart(() => ada.mention(t.general, "Missed"));
  await t.settled(1);
  expect(await answered(t)).toEqual(["Missed"]);
});

test("a mention in a hole is answered: one that was taken for history, and one that could not be stored", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern } = t;
  const heardUntil = async () => (await t.db.select().from(shards))[0].heardUntil;
  const [cy, dee] = ["Cy", "Dee"].map((name) => t.discord.addPerson(name));
  const side = tavern.addChannel("side");
  await t.db.execute(sql`alter table messages add constraint full_disk check (content not like '%Lost%')`);
  cy.mention(side, "Lost");
  dee.mention(side, "Stored");
  ada.mention(general, "Unheard", { unannounced: true });
  bram.mention(general, "Heard");
  await t.ran(2);
  expect(await t.db.$count(messages, like(messages.content, "%Unheard"))).toBe(1);

  await t.restart(async () => {
    await t.db.execute(sql`alter table messages drop constraint full_disk`);
    await t.db.update(shards).set({ heardIn: sql`heard_in - ${general.id}::text` });
    tavern.setAvailable(false);
  });
  await t.botOnline();
  tavern.setAvailable(true);
  await t.ran(2);
  expect((await answered(t)).slice(2).sort()).toEqual(["Lost", "Unheard"]);

  // With nothing left to look for, the next session need not look so far back.
  const { sentAt: longAgo } = minutesAgo(60);
  await t.restart(() => t.db.update(shards).set({ heardUntil: longAgo }));
  await expect.poll(heardUntil).not.toEqual(longAgo);
  await t.ran(0);
});

test("a database that has no shards yet looks only at what came after its last message", async () => {
  const t = await startTavern();
  const { ada, general } = t;
  ada.mention(general, "Today");
  await t.ran(1);

  await t.restart(async () => {
    await t.db.delete(shards);
    await t.db.update(bots).set({ sessionStartedAt: minutesAgo(6000).sentAt });
    await reshard(t.db, "discord", 1);
    const [{ lastMessageAt }] = await t.db.select().from(conversations);
    expect(await t.db.select().from(shards)).toMatchObject([{ heardUntil: lastMessageAt }]);
    ada.mention(general, "During the upgrade");
  });
  await t.ran(1);
  expect(await answered(t)).toEqual(["Today", "During the upgrade"]);
});

test("a message from before an erasure does not bring its person's name back", async () => {
  const t = await startTavern();
  const { ada, bram, general } = t;
  ada.mention(general, "Hello");
  await t.ran(1);
  await t.restart(async () => {
    ada.mention(general, "Missed", minutesAgo(0.1));
    await t.db.update(people).set({ name: NAMELESS, erasedAt: new Date() }).where(eq(people.name, "Ada"));
    bram.mention(general, "Missed too");
  });
  await t.ran(1);
  expect(await t.db.$count(people, eq(people.name, "Ada"))).toBe(0);
});
