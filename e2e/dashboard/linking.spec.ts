import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("the owner lets a stranger in, and links and unlinks an account of their own", async ({
  discord,
  owner,
}) => {
  const [ada, bo] = ["ada", "bo"].map((name) => discord.addPerson(name));
  // Discord lets a bot write only to somebody with whom it shares a server, though they have never spoken there.
  discord.tavern.join(bo);
  await discord.waitForCommands();
  const link = (code: string) => ada.run(ada.dmChannel, "link", { code }).waitForAnswer();

  await bo.run(bo.dmChannel, "help").waitForAnswer("you are waiting");
  await owner.goto("/servers");
  await owner.getByRole("button", { name: "Accept bo" }).click();
  await expect(owner.getByRole("list", { name: "People you let in" })).toContainText("bo");
  bo.dm("Hello");
  await discord.waitForPosts(1);

  await owner.goto("/account");
  await owner.getByRole("button", { name: "Get a link code" }).click();
  await link(await owner.getByLabel("Your link code").innerText());
  await link("confirm");
  await expect(owner.getByText(`with ada (Discord account ${ada.id})?`)).toBeVisible();
  await expectAccessible(owner);
  await owner.getByRole("button", { name: "Both are mine, link them" }).click();
  await expect(owner.getByLabel("Your direct messages use")).toHaveText("Home");

  await owner.getByRole("button", { name: "Unlink Discord" }).click();
  await owner.getByRole("dialog").getByRole("button", { name: "Unlink" }).click();
  await expect(owner.getByText(`account ${ada.id}`)).toBeHidden();
});
