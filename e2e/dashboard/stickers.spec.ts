import sharp from "sharp";
import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { chatPage } from "./chat-page.ts";

const pick = (name: string) => ({
  calls: [{ name: "select_sticker_for_response", input: { sticker_name: name } }],
});

test("an admin adds and labels expressions, and a persona sends one in the web chat", async ({
  owner: page,
  api,
  discord,
  model,
}) => {
  const [, tavern] = await api.spaces.list.query();
  const [{ id, version, name, contextWindow }] = (await api.models.list.query()).providers[0].models;
  const dialog = page.getByRole("dialog");
  const card = (name: string) =>
    page.getByRole("listitem").filter({ has: page.getByRole("heading", { name }) });
  const labels = page.getByRole("region", { name: "Labels" });
  const stickersPage = `/stickers?server=${tavern.id}`;
  discord.tavern.addSticker("Encore", { tag: "clap" });
  discord.tavern.addSticker("Boosted", { available: false, format: "lottie" });
  await expect
    .poll(async () => (await api.expressions.list.query({ spaceId: tavern.id })).items)
    .toHaveLength(2);

  await page.goto(stickersPage);
  await expect(card("Encore").locator("img")).toHaveJSProperty("naturalWidth", 1);
  await expect(card("Boosted")).toContainText("lost a boost level");
  await expect(labels).toContainText("No model here can see images");

  await page.getByRole("button", { name: "Add expression" }).click();
  const file = { name: "deep_bow.gif", mimeType: "image/gif" };
  await dialog.getByLabel("Picture").setInputFiles({ ...file, buffer: Buffer.from("Only words") });
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(dialog.getByRole("alert")).toContainText("not a picture");
  const buffer = await sharp({ create: { width: 32, height: 32, channels: 3, background: "gold" } })
    .gif()
    .toBuffer();
  await dialog.getByLabel("Picture").setInputFiles({ ...file, buffer });
  await dialog.getByLabel("Emotion").fill("respect");
  await dialog.getByRole("switch", { name: "Open to all personas" }).click();
  await dialog.getByRole("checkbox", { name: "Wren" }).check();
  await expectAccessible(page);
  await dialog.getByRole("button", { name: "Add", exact: true }).click();
  await expect(card("deep bow")).toContainText("Only Wren");

  await api.models.update.mutate({ id, version, model: { name, contextWindow, vision: true } });
  await page.reload();
  model.queue('{"emotion": "delight", "description": "Two paws clapping"}');
  const held = model.hold();
  await labels.getByRole("button", { name: "Label 2 with the model" }).click();
  await held.requested;
  await page.reload();
  await expect(labels.getByRole("progressbar")).toHaveAttribute("aria-valuenow", "1");
  await expectAccessible(page);
  held.send('{"emotion": "joy", "description": "A golden bow"}');
  held.finish();
  await expect(card("deep bow")).toContainText("respect · A golden bow");

  await page.getByRole("button", { name: "Encore" }).click();
  await dialog.getByRole("switch", { name: "Turned on" }).click();
  await dialog.getByRole("button", { name: "Save" }).click();
  await expect(card("Encore")).toContainText("An admin turned it off");
  await page.getByRole("searchbox").fill("golden");
  await expect(card("Encore")).toBeHidden();
  await page.getByRole("button", { name: "deep bow" }).click();
  await dialog.getByRole("button", { name: "Delete" }).click();
  await expect(page.getByText("Nothing matches")).toBeVisible();
  await page.getByRole("button", { name: "Undo" }).click();
  await expect(card("deep bow")).toContainText("Ready");

  const chat = await api.chat.create.mutate({ spaceId: tavern.id });
  await page.goto(`/chat/${chat.id}?server=${tavern.id}`);
  model.queue(pick("Deep Bow"), "At your service.");
  await chatPage(page).say("Take a bow");
  await expect(page.getByRole("img", { name: "Sticker: deep bow" })).toHaveJSProperty("naturalWidth", 32);

  await page.goto(stickersPage);
  await page.getByRole("switch", { name: "Personas can send stickers" }).click();
  await expect(card("deep bow")).toContainText("Stickers are off in this server");
});
