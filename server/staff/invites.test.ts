import { expect, test } from "vitest";
import { invites } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("an invite makes one account, whose roles the owner can change and which they can remove", async () => {
  const t = await startInProcess({ bot: true, config: { ownerPassword: "correct horse battery" } });
  const { accounts } = t.visitor(null).api;
  const spaceId = t.tavernId;
  const grants = [
    { spaceId, role: "moderator" },
    { spaceId: t.homeId, role: "member" },
  ] as const;
  const invite = () => t.api.staff.invite.mutate({ name: "Bo", grants: [...grants] });
  const password = "long enough";
  const accept = ({ token }, username: string) =>
    accounts.acceptInvite.mutate({ token, name: "Bo", username, password });

  const expired = await invite();
  await t.db.update(invites).set({ expiresAt: new Date(Date.now() - 1) });
  await expect(accept(expired, "bo")).rejects.toThrow("has expired");
  const revoked = await invite();
  await t.api.staff.revokeInvite.mutate({ id: revoked.id });
  expect(await accounts.readInvite.query(revoked)).toBeNull();

  const open = await invite();
  expect(JSON.stringify(await t.db.select().from(invites))).not.toContain(open.token);
  expect((await accounts.readInvite.query(open)).grants[0]).toMatchObject({ spaceName: "Tavern" });
  await expect(accept(open, "Owner")).rejects.toThrow("The username owner is taken");
  const race = await Promise.allSettled([accept(open, "bo"), accept(open, "bo2")]);
  expect(race.map(({ status }) => status).toSorted()).toEqual(["fulfilled", "rejected"]);
  expect(await t.api.staff.invites.query()).toEqual([]);

  const [{ id, username }, ...others] = await t.api.staff.accounts.query();
  expect(others).toEqual([]);
  const bo = t.visitor((await t.troupe().web.signIn({ username, password, address: "here" })).claims).api;
  expect(await bo.spaces.list.query()).toMatchObject([
    { isHome: true, canModerate: false },
    { canModerate: true, canAdminister: false },
  ]);

  await t.api.staff.setRole.mutate({ accountId: id, spaceId, role: "admin" });
  await t.api.staff.setRole.mutate({ accountId: id, spaceId: t.homeId, role: null });
  expect(await bo.spaces.list.query()).toMatchObject([{ name: "Tavern", canAdminister: true }]);
  expect((await bo.staff.list.query({ spaceId })).staff).toMatchObject([
    { role: "owner" },
    { handle: username, role: "admin", why: "Given by the owner" },
  ]);

  await t.api.staff.removeAccount.mutate({ id });
  await expect(bo.spaces.list.query()).rejects.toThrow("Sign in first");
  const { items } = await t.api.staff.audit.query({ spaceId, topic: "staff" });
  expect(items.slice(0, 5).map(({ summary }) => summary)).toEqual([
    `removed the account of Bo (${username})`,
    `made Bo (${username}) an admin`,
    "accepted the invite of Bo as a moderator",
    "invited Bo as a moderator",
    "revoked the invite of Bo as a moderator",
  ]);
});
