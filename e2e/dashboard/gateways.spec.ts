import { expect, expectAccessible, test } from "../support/fixtures.ts";

test("the bot's page shows its shards once there are several, and which of them is down", async ({
  owner: page,
  discord,
  api,
}) => {
  const gateways = page.getByRole("list", { name: "Gateways" });
  await page.goto("/discord");
  await expect(page.getByText("Online", { exact: true })).toBeVisible();
  await expect(gateways).toBeHidden();

  for (const name of ["Inn", "Mill", "Forge"]) discord.addServer(name);
  Object.assign(discord.gateway.sharding, { recommended: 3, concurrency: 3, mostServers: 1 });
  await api.bots.reconnect.mutate({ platform: "discord" });
  await expect(gateways).toContainText(/process \d+.*Shard 0: offline.*Shard 1: online.*Shard 2: online/);
  await expect(page.getByText("2 of 3 shards online")).toBeVisible();
  await expect(page.getByText("divided among more shards")).toBeVisible();
  await expectAccessible(page);
});
