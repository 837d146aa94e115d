import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { button } from "./editing.ts";

test("with many servers, each list of them is short and can be searched", async ({
  owner: page,
  api,
  discord,
}) => {
  for (let at = 10; at < 65; at++) discord.addServer(`Guild ${at}`);
  discord.addServer("Zoë’s café");
  await expect.poll(async () => (await api.spaces.list.query()).length).toBe(58);

  await page.goto("/servers");
  const waiting = page.getByRole("list", { name: "Waiting for you" }).getByRole("listitem");
  await expect(waiting).toHaveCount(20);
  await button(page, "Show more").click();
  await expect(waiting).toHaveCount(56);
  await page.getByRole("searchbox", { name: "Find a server" }).fill("cafe zoe");
  await expect(waiting).toHaveText([/Zoë’s café/]);

  await page.getByRole("button", { name: /^Switch server/ }).click();
  await expect(page.getByRole("option")).toHaveCount(50);
  await expectAccessible(page);
  await page.keyboard.type("zoe");
  await page.keyboard.press("Enter");
  await expect(button(page, "Switch server: Zoë’s café")).toBeVisible();

  await page.keyboard.press("Control+k");
  await expect(page.getByRole("group", { name: "Servers" }).getByRole("option")).toHaveCount(10);
  await page.keyboard.type("guild 64");
  await page.getByRole("option", { name: "Guild 64" }).click();
  await expect(button(page, "Switch server: Guild 64")).toBeVisible();

  await page.goto("/usage");
  const filter = page.getByRole("combobox", { name: "Servers" });
  await filter.click();
  await page.getByRole("combobox", { name: "Search" }).fill("tavern");
  await page.getByRole("option", { name: "Tavern" }).click();
  await expect(filter).toHaveText("Tavern");
});
