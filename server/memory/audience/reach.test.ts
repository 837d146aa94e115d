import { expect, test } from "vitest";
import { signInFromDiscord } from "../../../e2e/support/sign-in-from-discord.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";

test("a member role makes its channels public, for those who hold it, and the inspector follows", async () => {
  const t = await startTavern();
  const { ada, bram, tavern, general } = t;
  const spaceId = t.tavernId;
  const [verified, mods] = [tavern.addRole("Verified"), tavern.addRole("Mods", ["manageMessages"])];
  general.update({ restricted: true, openTo: [verified, mods] });
  const games = tavern.addChannel("games", { restricted: true, openTo: [verified, mods] });
  const staff = tavern.addChannel("staff", { restricted: true, openTo: [mods] });
  for (const person of [ada, bram]) tavern.giveRole(person, verified);
  tavern.giveRole(bram, mods);
  await t.set({ moderatorRoles: [{ id: mods.id, name: "Mods" }] });
  let lastRunId = "";
  async function recalls(say: (text: string) => unknown) {
    say("Where is the lantern hidden?");
    lastRunId = (await t.ran(1))[0].id;
    return t.model.lastRequest().rawBody.includes("cellar");
  }

  ada.mention(general, "The lantern is hidden in the cellar");
  await t.ran(1);
  expect(await recalls((text) => ada.mention(games, text))).toBe(false);
  const { suggested } = await t.api.privacy.nothingPublic.query({ spaceId });
  expect(suggested).toMatchObject({ name: "Verified", reads: 2 });

  await t.set({ memberRole: { id: suggested.id, name: suggested.name } });
  expect(await t.api.privacy.nothingPublic.query({ spaceId })).toBeNull();
  expect(await recalls((text) => ada.mention(tavern.addChannel("lobby"), text))).toBe(false);
  expect(await recalls((text) => ada.dm(text))).toBe(true);
  tavern.takeRole(ada, verified);
  expect(await recalls((text) => ada.dm(text))).toBe(false);
  expect(await recalls((text) => bram.mention(staff, text))).toBe(true);

  const moderator = await signInFromDiscord(t, bram);
  const inspected = async () => JSON.stringify(await moderator.api.runs.inspect.query({ id: lastRunId }));
  expect(await inspected()).toContain("cellar");
  general.update({ closedTo: [bram], openTo: [mods] });
  await expect.poll(inspected).not.toContain("cellar");
  expect(await inspected()).toContain("withheld");
  expect(JSON.stringify(await t.api.runs.inspect.query({ id: lastRunId }))).toContain("cellar");
  expect(await recalls((text) => bram.mention(staff, text))).toBe(false);
});
