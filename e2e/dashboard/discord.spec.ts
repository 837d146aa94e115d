import { expect, expectAccessible, processTest as test } from "../support/fixtures.ts";

test("a refused token shows with its remedy while the web app works, and can be replaced", async ({
  owner: page,
  troupe,
  discord,
}) => {
  const problem = page.getByRole("alert").filter({ hasText: "cannot connect" });
  const online = page.getByText("Online", { exact: true });
  const token = page.getByLabel("Bot token");
  await troupe.restart({ DISCORD_TOKEN: "not.the.token" });

  await page.goto("/");
  await expect(problem).toContainText(/Discord refused the bot token.*Reset Token.*DISCORD_TOKEN/);
  await expectAccessible(page);
  await page.goto("/models");
  await page.getByRole("button", { name: "Say hello" }).click();
  await expect(page.getByText("Hello from the fake model.")).toBeVisible();
  await page.goto("/discord");
  await expect(problem).toBeVisible();
  await expect(token).toBeDisabled();

  await troupe.restart({ DISCORD_TOKEN: undefined });
  await token.fill(discord.token);
  await page.getByRole("button", { name: "Connect", exact: true }).click();
  await expect(online).toBeVisible();
  await expect(token).toHaveValue("");

  discord.resetToken();
  await expect(problem).toContainText("Discord refused the bot token");
  await token.fill(discord.token);
  await page.getByRole("button", { name: "Replace" }).click();
  await expect(online).toBeVisible();
  discord.addPerson("ada").mention(discord.general, "Are you back?");
  await expect(page.getByText("The reply was delivered")).toBeVisible();
  await expectAccessible(page);

  await page.getByRole("button", { name: "Disconnect" }).click();
  await page.getByRole("dialog").getByRole("button", { name: "Disconnect" }).click();
  await expect(page.getByRole("heading", { name: "Create your bot" })).toBeVisible();
  await expect.poll(() => discord.gateway.connections).toBe(0);
});
