import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("the overview leads to an undelivered reply, which is dismissed, brought back and retried", async ({
  owner,
  discord,
  model,
}) => {
  const muted = discord.tavern.addChannel("muted", { botLacks: ["send"] });
  model.queue("The <b>cellar</b> is through the kitchen.");
  discord.addPerson("Ada").mention(muted, "Where is the cellar?");

  await owner.goto("/");
  await expect(owner.getByText("A message could not be delivered")).toBeVisible();
  await owner.getByRole("link", { name: "See why, and retry" }).click();
  const row = owner.getByRole("list", { name: "Undelivered messages" }).getByRole("listitem");
  await expect(row).toContainText(
    /<b>cellar<\/b>.*Wren to Ada · #muted · Tavern.*Give its role Send Messages/,
  );
  await expectAccessible(owner);

  await row.getByRole("button", { name: "Dismiss" }).click();
  await expect(owner.getByText("Nothing is waiting to be retried")).toBeVisible();
  await owner.getByRole("button", { name: "Undo" }).click();
  muted.update({ botLacks: [] });
  await row.getByRole("button", { name: "Retry" }).click();
  await muted.waitForText("The <b>cellar</b> is through the kitchen.");
  await expect(row).toHaveCount(0);
  expect(model.requests).toHaveLength(1);
});
