import sharp from "sharp";
import { expect, expectAccessible, test } from "../support/fixtures.ts";
import { chatPage } from "./chat-page.ts";

test("a reply leads to its blocks, its exact request and what broke the cache", async ({
  owner,
  model,
  api,
}) => {
  const chat = chatPage(owner);
  const { id } = await api.chat.create.mutate({});
  const persona = await api.personas.get.query({ id: (await api.chat.get.query({ id })).persona.id });
  // So many choices that two prompts never make the same ones.
  const prompt = `Your lucky number is ${"{{random::1::2::3::4}}".repeat(32)}.`;
  await api.personas.update.mutate({
    id: persona.id,
    version: persona.version,
    persona: { ...persona, prompt },
  });

  await owner.goto(`/chat/${id}`);
  await chat.say("Good evening");
  await expect(chat.inspect).toHaveCount(1);
  model.queue({ text: "Seven.", reasoning: "They want a number.", usage: { input: 1234 } });
  await chat.say("Pick a number");
  await chat.inspect.nth(1).click();

  await expect(owner.getByRole("region", { name: "The message" })).toContainText("Pick a number");
  await expect(owner.getByRole("region", { name: "The reply" })).toContainText("Seven.");
  await owner.getByText("Reasoning", { exact: true }).first().click();
  await expect(owner.getByText("They want a number.")).toBeVisible();
  await expect(owner.getByRole("definition").getByText("1,234")).toBeVisible();
  await expect(owner.getByRole("figure", { name: "Token budget" })).toContainText(/Tail slot.*Free [\d,]+/);
  await expect(owner.getByText("Cache boundary.", { exact: true })).toHaveCount(1);
  const blocks = owner.getByRole("tabpanel").getByRole("listitem");
  await expect(blocks.filter({ hasText: "Being answered" })).toContainText(/\d+ tokens.*Pick a number/);

  await expect(owner.getByText("A random macro in “Persona” chose differently.")).toBeVisible();
  const culprit = blocks.filter({ hasText: "Broke the cache" });
  await expect(culprit).toContainText(
    /lucky number is \d{32}/.exec(model.lastRequest().system)?.[0] ?? prompt,
  );
  await expect(culprit.getByRole("link")).toHaveAttribute("href", `/personas/${persona.id}`);
  await owner.getByRole("button", { name: "Show the block" }).click();
  await expect(owner).toHaveURL(/block=/);
  await owner.reload();
  await expect(culprit.getByRole("button", { pressed: true })).toBeInViewport();
  await expectAccessible(owner);

  await owner.getByRole("tab", { name: "Raw" }).click();
  const raw = await owner.getByRole("tabpanel").locator("pre").innerText();
  expect(JSON.parse(raw)).toEqual(model.lastRequest().body);

  await owner.getByRole("list", { name: "Outline" }).getByRole("button", { name: "Clock" }).click();
  await expect(owner.getByRole("button", { name: "Select Clock", pressed: true })).toBeInViewport();
  await owner.getByRole("link", { name: "Open the run before" }).click();
  await expect(owner.getByRole("region", { name: "The message" })).toContainText("Good evening");
  await expect(owner.getByText("no earlier prompt to compare with")).toBeVisible();
});

test("Discord's replies are listed as they come, can be stopped, and a silence has its reason", async ({
  owner,
  model,
  discord,
  api,
}) => {
  await owner.goto("/runs");
  await expect(owner.getByText("No replies yet")).toBeVisible();
  const ada = discord.addPerson("ada");
  ada.mention(discord.general, "Who is on tonight?");
  const rows = owner.getByRole("table").locator("tbody").getByRole("row");
  await expect(rows).toHaveText([/Who is on tonight\?.*ada · #general · Tavern.*Wren.*Done/]);
  await expectAccessible(owner);

  const endless = model.hold();
  ada.mention(discord.general, "Recite everything");
  endless.send("In the beginning");
  await owner.getByRole("link", { name: "Recite everything" }).click();
  await expect(owner.getByRole("region", { name: "The reply" })).toContainText("In the beginning");
  await expect(owner.getByText("Nothing broke the cached prefix.")).toBeVisible();
  await owner.getByRole("button", { name: "Stop" }).click();
  await expect(owner.getByText("It was stopped.")).toBeVisible();
  const request = await endless.requested;
  await request.closed;
  expect(request.aborted).toBe(true);

  await owner.goBack();
  await owner.getByRole("combobox", { name: "State" }).click();
  await owner.getByRole("option", { name: "Stopped" }).click();
  await expect(owner).toHaveURL(/state=cancelled/);
  await owner.reload();
  await expect(rows).toHaveText([/Recite everything/]);
  await owner.getByRole("combobox", { name: "Servers" }).click();
  await owner.getByRole("option", { name: "Only" }).click();
  await expect(owner.getByText("No reply matches these filters")).toBeVisible();

  for (const each of (await api.models.list.query()).providers.flatMap(({ models }) => models)) {
    await api.models.update.mutate({ ...each, model: { ...each, vision: true } });
  }
  const png = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const files = [
    { name: "cat.png", bytes: png },
    { name: "broken.png", bytes: new Uint8Array(50) },
    { name: "script.pdf", bytes: new Uint8Array(50), mediaType: "application/pdf" },
  ];
  await discord.waitForPosts(2);
  discord.nextSend.fails("autoMod");
  model.queue({ text: `${"On and on.\n\n".repeat(20)}Curtain.` });
  ada.mention(discord.general, `Look at these${"\nand more".repeat(20)}`, { files });
  await owner.goto("/runs");
  await expect(rows.first()).toContainText("Not delivered");
  await owner.getByRole("combobox", { name: "State" }).click();
  await owner.getByRole("option", { name: "Not delivered" }).click();
  await expect(rows).toHaveText([/Look at these/]);
  await rows.getByRole("link").click();
  const message = owner.getByRole("region", { name: "The message" });
  for (const place of [message, owner.getByRole("tabpanel")]) {
    await expect(place.getByRole("list", { name: "Attachments" }).getByRole("listitem")).toHaveText([
      /cat\.png.*Seen by the model/,
      /broken\.png.*Sent only as a note.*could not be loaded/,
      /script\.pdf.*Sent only as a note.*not an image/,
    ]);
  }
  expect(model.lastRequest().images).toHaveLength(1);
  await expectAccessible(owner);
  for (const part of [message, owner.getByRole("region", { name: "The reply" })]) {
    const height = () => part.evaluate((element) => element.clientHeight);
    const folded = await height();
    await part.getByRole("button", { name: "Show all" }).click();
    await expect.poll(height).toBeGreaterThan(folded);
  }

  model.queue({ status: 400, message: "Your credit balance is too low" });
  ada.mention(discord.general, "One more");
  await owner.goto("/runs?state=failed");
  await rows.getByRole("link").click();
  await expect(owner.getByText("A short notice was posted in its place.", { exact: true })).toBeVisible();
  await expect(owner.getByRole("list", { name: "Steps" })).toContainText(/Failed.*Posted a short notice/);
  await expect(owner.getByRole("list", { name: "Calls" })).toContainText(/Out of credit.*Failed/);

  await test.step("the Usage page counts these calls, and exports them", async () => {
    await owner.goto("/usage?by=person");
    await owner.getByRole("button", { name: "ada", exact: true }).click();
    await expect(owner).toHaveURL(/person=/);
    const exportLink = owner.getByRole("link", { name: "Export CSV" });
    await expect(exportLink).toHaveAttribute("href", /person/);
    // The figures of the last view stay, dimmed, until the new ones arrive.
    await expect(owner.locator("[aria-busy=true]")).toHaveCount(0);
    await expect(owner.getByText(/1 of 4 calls failed.*Out of credit: 1/)).toBeVisible();
    await expect(owner.getByRole("img", { name: /^Tokens/ }).locator("svg")).toBeVisible();
    await expectAccessible(owner);
    const address = await exportLink.getAttribute("href");
    expect((await (await owner.request.get(address ?? "")).text()).match(/"ada"/g)).toHaveLength(4);
  });

  await api.settings.update.mutate({ scope: {}, set: { enabled: false } });
  ada.mention(discord.general, "Anybody home?");
  await owner.goto("/runs");
  await owner.getByRole("tab", { name: "No reply" }).click();
  await expect(rows.filter({ hasText: "Anybody home?" })).toContainText("Replies are turned off here.");
  await expectAccessible(owner);
});

test("a direct message is not quoted, and the owner's look is deliberate and logged", async ({
  owner,
  discord,
}) => {
  const ada = discord.addPerson("ada");
  ada.mention(discord.general, "Hello");
  await discord.waitForPosts(1);
  ada.dm("I have stage fright");
  await discord.waitForPosts(2);

  const looks: string[] = [];
  owner.on("request", (request) => {
    if (request.url().includes("runs.inspect")) looks.push(request.url());
  });
  await owner.goto("/runs");
  const row = owner.getByRole("row").filter({ hasText: "Direct message" });
  await row.getByText("Private").click();
  await row.getByRole("link").hover();
  await expect(owner.getByRole("table")).not.toContainText("stage fright");
  expect(looks).toEqual([]);

  await row.getByRole("link", { name: "Open (your look is logged)" }).click();
  await expect(owner.getByRole("region", { name: "The message" })).toContainText("I have stage fright");
  await expect(owner.getByText("Your look has been logged.")).toBeVisible();
  await expect(owner.getByRole("list", { name: "Who looked" }).getByRole("listitem")).toHaveText([/owner/i]);
  await expectAccessible(owner);

  // The address alone, as in a pasted link, opens nothing.
  await owner.reload();
  await expect(owner.getByText("This reply is private")).toBeVisible();
  await owner.getByRole("button", { name: "Open (your look is logged)" }).click();
  await expect(owner.getByRole("region", { name: "The message" })).toContainText("I have stage fright");
});
