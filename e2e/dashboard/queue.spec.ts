import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { chatPage } from "./chat-page.ts";

test("the owner narrows the queue, and sees what it refuses", async ({ owner: page, api, model }) => {
  const dialog = page.getByRole("dialog");
  await page.goto("/");
  await page.getByRole("button", { name: "Change limits" }).click();
  await dialog.getByLabel("Replies at once").fill("1");
  await dialog.getByLabel("Replies waiting in one server").fill("0");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog.getByRole("alert")).toContainText("from 1 to 100,000");
  await expectAccessible(page);
  await dialog.getByLabel("Replies waiting in one server").fill("1");
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(dialog).toBeHidden();

  const { start, composer } = chatPage(page);
  async function say(text: string) {
    await start();
    await composer.fill(text);
    await composer.press("Enter");
  }
  const held = model.hold();
  await say("First");
  await held.requested;
  await say("Second");
  await expect.poll(async () => (await api.capacity.get.query()).waiting).toBe(1);
  await say("Third");
  await expect(page.getByText("Too many replies were waiting in this server")).toBeVisible();

  await page.goto("/");
  await expect(page.getByText("A full queue refused 1 message in the last hour")).toBeVisible();
  await expect(page.getByRole("group", { name: "Queue" })).toContainText("1 being written · 1 waiting");
});
