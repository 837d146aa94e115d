import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { platformAccounts, standings } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

async function startWithStaff() {
  const t = await startInProcess({ bot: true });
  const vouch = ({ id, username }, spaceIds = [t.tavern.id, "999"]) =>
    t
      .troupe()
      .web.signInWithPlatform({ platform: "discord", user: { id, name: username, username }, spaceIds });
  async function signIn(name: string, role?) {
    const person = t.discord.addPerson(name);
    t.tavern.join(person);
    if (role) t.tavern.giveRole(person, role);
    const visitor = t.visitor((await vouch(person)).claims);
    async function roleNow() {
      const space = (await visitor.api.spaces.list.query()).find(({ id }) => id === t.tavernId);
      if (!space) return null;
      return space.canAdminister ? "admin" : space.canModerate ? "moderator" : "member";
    }
    return { ...visitor, person, role: roleNow };
  }
  const pass = (seconds: number) =>
    t.db
      .update(standings)
      .set({ checkedAt: sql`${standings.checkedAt} - make_interval(secs => ${seconds})` });
  const configure = (set) => t.api.settings.update.mutate({ scope: { spaceId: t.tavernId }, set });
  return { t, vouch, signIn, pass, configure };
}

test("Discord's roles and the server's settings make admins, moderators and members", async () => {
  const { t, vouch, signIn, configure } = await startWithStaff();
  const spaceId = t.tavernId;
  const mods = t.tavern.addRole("Mods");
  const ada = await signIn("ada", t.tavern.addRole("Managers", ["manageServer"]));
  const bo = await signIn("bo", mods);
  const cy = await signIn("cy");
  const roles = () => Promise.all([ada, bo, cy].map(({ role }) => role()));
  expect(await roles()).toEqual(["admin", null, null]);
  expect(await cy.api.accounts.me.query()).toMatchObject({ withheld: [{ name: "Tavern", closed: true }] });
  await expect(cy.api.chat.create.mutate({ spaceId })).rejects.toThrow("Only a member");

  const moderatorRoles = (await ada.api.staff.roles.query({ spaceId })).filter(({ name }) => name === "Mods");
  await configure({ moderatorRoles, membersMayWebChat: true });
  expect(await roles()).toEqual(["admin", "moderator", "member"]);
  expect((await ada.api.staff.list.query({ spaceId })).staff).toMatchObject([
    { name: "ada", handle: "@ada", role: "admin", why: "May manage the server" },
    { name: "bo", role: "moderator", why: "Has the role Mods" },
  ]);

  await ada.api.accounts.rename.mutate({ name: "Owner" });
  await ada.api.settings.update.mutate({ scope: { spaceId }, set: { stickers: false } });
  expect((await ada.api.staff.audit.query({ spaceId })).items).toMatchObject([
    { actorName: "Owner", actorHandle: "@ada" },
    { actorName: "Owner", actorHandle: "the owner" },
  ]);

  // Speaking on Discord is no grant, and it is the same person who speaks there.
  const chat = await cy.api.chat.create.mutate({ spaceId });
  cy.person.mention(t.general, "Hello");
  await t.settled(1);
  cy.person.dm("Psst");
  await t.settled(2);
  await configure({ moderatorRoles: [], membersMayWebChat: false });
  expect(await roles()).toEqual(["admin", null, null]);
  const refused = await cy.send(chat.id, "Still here?");
  expect(refused.status).toBe(403);
  expect(await refused.text()).toContain("let members use the web chat");
  expect((await cy.api.runs.list.query({})).items).toHaveLength(1);

  const find = (search: string) => ada.api.staff.people.query({ spaceId, search });
  expect(await find("CY")).toEqual([{ id: cy.person.id, name: "cy" }]);
  expect(await find(bo.person.id)).toEqual([{ id: bo.person.id, name: "bo" }]);
  expect(await find("%")).toEqual([]);

  // A list of servers is only a hint, and a stranger leaves nothing behind.
  const outsider = t.discord.addPerson("dee");
  expect(await vouch(outsider, ["999"])).toEqual({ ok: false, reason: "stranger" });
  expect(await t.db.$count(platformAccounts)).toBe(3);
  await configure({ membersMayWebChat: true });
  expect(await t.visitor((await vouch(outsider)).claims).api.spaces.list.query()).toEqual([]);

  await t.api.spaces.decide.mutate({ spaceId, status: "declined" });
  expect(await roles()).toEqual([null, null, null]);
  await t.api.accounts.removeSignInApp.mutate();
  await expect(ada.role()).rejects.toThrow("Sign in first");
});

test("rights are rechecked seldom, and lost with a role, a departure, a ban, an outage or the bot", async () => {
  const { t, signIn, pass } = await startWithStaff();
  const managers = t.tavern.addRole("Managers", ["manageServer"]);
  const staff = [];
  for (const name of ["ada", "bo", "cy", "dee"]) staff.push(await signIn(name, managers));
  const [ada, bo, cy, dee] = staff;
  const roles = () => Promise.all(staff.map(({ role }) => role()));
  const questions = () => t.discord.requests.filter(({ path }) => path.endsWith(`/members/${ada.person.id}`));

  await Promise.all([roles(), roles(), roles()]);
  await pass(60);
  expect(await roles()).toEqual(["admin", "admin", "admin", "admin"]);
  expect(questions()).toHaveLength(1);

  t.tavern.ban(cy.person);
  await expect.poll(cy.role).toBeNull();
  t.tavern.takeRole(ada.person, managers);
  t.tavern.leave(bo.person);
  await pass(121);
  expect(await roles()).toEqual([null, null, null, "admin"]);

  t.discord.setDown(true);
  await pass(181);
  expect(await dee.role()).toBe("admin");
  await pass(120);
  expect(await dee.role()).toBeNull();
  expect(await dee.api.accounts.me.query()).toMatchObject({ withheld: [{ name: "Tavern", closed: false }] });

  // A restart also ends the pause that follows a failure.
  await t.restart(() => t.discord.setDown(false));
  await t.discord.waitForConnection(2);
  expect(await dee.role()).toBe("admin");
  t.tavern.remove();
  await expect.poll(dee.role).toBeNull();
});
