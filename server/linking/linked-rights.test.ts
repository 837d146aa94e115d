import { eq, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { accounts, apiKeys, memberships, runs, schedules, standings } from "../../db/schema/index.ts";
import { signInFromDiscord } from "../../e2e/support/sign-in-from-discord.ts";
import { startLinking } from "../../e2e/support/start-linking.ts";

type Scene = Awaited<ReturnType<typeof startLinking>>;

const passMinutes = (t: Scene, minutes: number) =>
  t.db.update(standings).set({ checkedAt: sql`${standings.checkedAt} - make_interval(mins => ${minutes})` });

test("a group's admin gets an account from the bot, and is an admin for as long as Telegram says so", async () => {
  const t = await startLinking();
  const { innId: spaceId, inn } = t;
  const mo = t.onTelegram(inn.join(t.telegram.addPerson("Mo"), "administrator"));
  const ada = t.onTelegram(inn.join(t.telegram.addPerson("Ada")));
  expect(await ada.send("/link account")).toContain("An account is for the admins");
  expect(await t.onDiscord(t.bram).run("link", { code: "account" })).toContain("Sign in with Discord");

  const [, token] = /\/invite\/([\w-]+)/.exec(await mo.send("/link account"));
  const visitor = t.visitor(null).api.accounts;
  expect(await visitor.readInvite.query({ token })).toMatchObject({
    linkedWith: `Mo (Telegram account ${mo.person.id})`,
  });
  expect(await t.api.staff.invites.query()).toEqual([]);
  await visitor.acceptInvite.mutate({ token, name: "Mo", username: "mo", password: "long enough" });
  expect(await visitor.readInvite.query({ token })).toBeNull();
  expect(await mo.send("/link account")).toContain("already have");
  const [{ id }] = await t.api.staff.accounts.query();
  const web = t.onWeb(t.visitor({ accountId: id, version: 1 }));
  expect(await web.roles()).toEqual({ Inn: "admin" });
  expect(await web.api.staff.list.query({ spaceId })).toMatchObject({
    platform: { label: "Telegram", hasOwnSignIn: false },
    staff: [{ handle: "mo", role: "admin", why: "May manage the server" }],
  });

  inn.join(mo.person, "member");
  await passMinutes(t, 3);
  expect(await web.roles()).toEqual({});
  expect(await web.api.accounts.me.query()).toMatchObject({
    rightsFrom: ["Telegram"],
    withheld: [{ name: "Inn", closed: true }],
  });
  await t.api.settings.update.mutate({ scope: { spaceId }, set: { membersMayWebChat: true } });
  expect(await web.roles()).toEqual({ Inn: "member" });

  // A role from the owner does not rest on the group, and taking it back leaves what does.
  await t.api.staff.setRole.mutate({ accountId: id, spaceId, role: "moderator" });
  inn.remove(mo.person);
  await t.telegram.caughtUp();
  expect(await web.roles()).toEqual({ Inn: "moderator" });
  await t.api.staff.setRole.mutate({ accountId: id, spaceId, role: null });
  expect(await web.roles()).toEqual({});

  inn.join(mo.person, "administrator");
  await t.turn(() => mo.person.mention(inn, "I am back"));
  expect(await web.roles()).toEqual({ Inn: "admin" });
  await mo.ask("My kite is qqred");
  const { secret } = await web.api.apiKeys.create.mutate({ spaceId, name: "Script", role: "admin" });
  const places = async (caller) => (await caller.api.runs.list.query({})).items.map(({ place }) => place);
  expect(await places(web)).toContain("Direct message");
  expect(await places(t.visitor(null, secret))).toEqual(["#General"]);
  await t.api.staff.removeAccount.mutate({ id });
  expect((await t.api.apiKeys.list.query({ spaceId })).keys).toEqual([]);
  expect(await mo.ask("Still there?")).toContain("qqred");
});

test("a link opens no closed web chat, and a direct message obeys the space that it uses on any platform", async () => {
  const t = await startLinking();
  const { tavernId, tavern } = t;
  const web = t.onWeb(await t.signedInAs({ [t.homeId]: "member" }));
  const [onDiscord, onTelegram] = [t.onDiscord(t.ada), t.onTelegram(t.telegram.addPerson("Ada"))];
  await t.turn(() => t.ada.mention(t.general, "Hello"));
  // As a row from before the column existed.
  await t.db.update(memberships).set({ seenOnly: false });
  await t.link(onDiscord, web);
  await t.link(web, onTelegram);
  expect(await web.roles()).toEqual({ Home: "member" });
  await expect(web.api.chat.create.mutate({ spaceId: tavernId })).rejects.toThrow("Only a member");
  await expect(web.api.accounts.chooseDirectServer.mutate({ spaceId: t.innId })).rejects.toThrow(
    "not one of yours",
  );

  await web.api.accounts.chooseDirectServer.mutate({ spaceId: tavernId });
  const regulars = tavern.addRole("Regulars");
  await t.set({ allow: { roles: [{ id: regulars.id, name: "Regulars" }], people: [] } });
  onTelegram.person.write("Let me in");
  expect(await t.silences(1)).toEqual([expect.stringContaining("Only listed roles")]);
  tavern.giveRole(t.ada, regulars);
  const at = `${new Date().getFullYear() + 1}-12-01T10:00`;
  await t.turn(() => onTelegram.person.write("Remind me"), {
    name: "schedule_message",
    input: { text: "Tea time", at },
  });
  await t.db.update(schedules).set({ nextAt: new Date(0) });
  await t.db.execute(sql`select pg_notify('troupe', 'schedules')`);
  await t.telegram.until("the reminder", () => onTelegram.person.chat.shown.includes("Tea time"));

  tavern.leave(t.ada);
  await onTelegram.ask("And now?");
  expect(await t.db.$count(runs, eq(runs.spaceId, t.homeId))).toBe(1);

  await web.api.accounts.unlink.mutate({ platform: "telegram" });
  expect(await onTelegram.send("/help")).toContain("only for people");
  expect(await web.roles()).toEqual({ Home: "member" });
});

test("the owner's linked accounts share their memory, and none of their rights", async () => {
  const t = await startLinking({ config: { ownerPassword: "correct horse battery" } });
  const [{ id }] = await t.db.select().from(accounts);
  const owner = t.onWeb(t.visitor({ accountId: id, version: 1 }));
  t.tavern.join(t.ada);
  const fromDiscord = t.onWeb(await signInFromDiscord(t, t.ada));
  const onTelegram = t.onTelegram(t.telegram.addPerson("Ada"));

  // Its web chats stay with the only account that can open them.
  await t.set({ membersMayWebChat: true });
  await t.link(onTelegram, fromDiscord);
  await fromDiscord.api.apiKeys.create.mutate({ spaceId: t.tavernId, name: "Script" });
  await fromDiscord.ask("Hello", t.tavernId);
  await t.onDiscord(t.ada).run("link", { code: "remove" });
  expect(await fromDiscord.api.chat.list.query({})).toHaveLength(1);
  expect(await t.db.$count(apiKeys)).toBe(0);

  expect(await t.link(owner, onTelegram)).toContain("now use Home");
  await t.link(owner, fromDiscord);
  await expect(fromDiscord.roles()).rejects.toThrow("Sign in first");
  await expect(signInFromDiscord(t, t.ada)).rejects.toThrow("could not sign in");
  expect((await t.ada.run(t.general, "reset").waitForAnswer()).text).toMatch(/Only/);

  await onTelegram.ask("My locker code is qq4711");
  expect(await owner.ask("What is my locker code?", t.homeId)).toContain("qq4711");

  await t.api.tools.setPolicy.mutate({ scope: {}, tool: "save_fact", caller: "owner" });
  const save = { name: "save_fact", input: { fact: "They like tea", about: "speaker" } };
  await t.turn(() => onTelegram.person.write("I like tea"), save);
  expect(await t.active()).toEqual([]);
  t.model.queue({ calls: [save] });
  await owner.ask("I like tea", t.homeId);
  expect(await t.active()).toEqual(["They like tea"]);
});

test("somebody who was never in a group keeps nothing of a linked account's role there", async () => {
  const t = await startLinking();
  const stranger = t.onTelegram(t.telegram.addPerson("Zed"));
  await t.link(t.onWeb(await t.signedInAs({ [t.innId]: "member" })), stranger);
  await t.turn(() => stranger.person.write("Remind me"), {
    name: "schedule_message",
    input: { text: "Water the qqfern", at: `${new Date().getFullYear() + 1}-12-01T10:00` },
  });
  expect(await t.db.$count(schedules)).toBe(1);

  expect(await stranger.send("/link remove")).toContain("is unlinked");
  expect(await stranger.send("/server")).not.toContain("Inn");
  expect(await t.db.$count(schedules)).toBe(0);
});
