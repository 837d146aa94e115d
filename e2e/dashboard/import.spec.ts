import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import {
  base64,
  CARD,
  CHAT_ROWS,
  json,
  jsonLines,
  NATIVE_BOOK,
  PRESET,
  png,
  textChunk,
} from "../../server/formats/test-files.ts";
import { expect, expectAccessible, test as sharedTest, processTest as test } from "../support/fixtures.ts";
import { spaceIdOf } from "./editing.ts";

async function drop(page: Page, files: Record<string, Uint8Array>) {
  const dataTransfer = await page.evaluateHandle(
    (dropped) => {
      const transfer = new DataTransfer();
      for (const { name, bytes } of dropped) transfer.items.add(new File([new Uint8Array(bytes)], name));
      return transfer;
    },
    Object.entries(files).map(([name, bytes]) => ({ name, bytes: [...bytes] })),
  );
  await page.getByRole("heading", { name: /^Drop/ }).dispatchEvent("drop", { dataTransfer });
}

test("a dropped card, preset and book shape the next reply on Discord", async ({
  owner: page,
  api,
  troupe,
  discord,
  model,
}, info) => {
  const file = (name: string) => page.getByRole("listitem", { name });
  await page.goto("/import");
  await page.getByRole("combobox", { name: "Import into" }).click();
  await page.getByRole("option", { name: "Tavern" }).click();
  await drop(page, {
    "keeper.json": png(textChunk("ccv3", base64(CARD))),
    "Terse.json": json({ ...PRESET, proxy_password: "hunter2" }),
    "Coast.json": json(NATIVE_BOOK),
    "ChatML.json": json({ name: "ChatML", input_sequence: "<user>" }),
  });

  await expect(file("ChatML.json")).toContainText("That is an instruct template");
  await expect(file("keeper.json")).toContainText(
    /Marisól.*Character card V3, PNG.*2\slore\sentries.*Soften oaths/,
  );
  await expect(file("Terse.json")).toContainText("removed: proxy_password");
  await expect(
    file("keeper.json").getByRole("switch", { name: "Make it the persona of Tavern" }),
  ).toBeChecked();
  await expectAccessible(page);
  await page.getByRole("button", { name: "Import 3 files" }).click();
  await expect(page.getByText("3 files imported, 1 file refused")).toBeVisible();
  await expect(file("keeper.json")).toContainText("Marisól now answers in Tavern");
  await expectAccessible(page);

  model.queue("Mind the rocks.");
  discord.addPerson("ada").mention(discord.general, "Barnacles! Is the lamp lit over the reef?");
  await discord.general.waitForText("Mind the rocks.");
  const [{ prompt, body }] = model.requests;
  expect(prompt).toMatch(
    /Write one short paragraph\. Speak like a keeper\..*Marisól keeps the lighthouse.*bother! Is the lamp.*Stay terse\./s,
  );
  expect(prompt).toContain("The lamp burns whale oil.");
  expect(prompt).toContain("The reef has sunk eleven ships.");
  expect(prompt).not.toMatch(/Never sent|Rhyme|Fog comes|always October/);
  expect(body.temperature).toBe(0.65);

  await file("keeper.json").getByRole("link", { name: "Open the persona" }).click();
  await expect(page.getByRole("heading", { name: "Marisól", level: 1 })).toBeVisible();

  const spaceId = await spaceIdOf(api, "Tavern");
  await page.goto(`/runs?server=${spaceId}`);
  await page.getByRole("link", { name: /Barnacles/ }).click();
  const sourceOf = (text: string) =>
    page.getByRole("tabpanel").getByRole("listitem").filter({ hasText: text }).getByRole("link");
  await expect(sourceOf("Speak like a keeper.")).toHaveAttribute("href", /^\/personas\/.*tab=behaviour/);
  await expect(sourceOf("Stay terse.")).toHaveAttribute("href", /^\/presets\/.*prompt=nudge/);
  await expect(sourceOf("eleven ships")).toHaveAttribute("href", /^\/lore\/.*entry=/);

  // The command takes the same way in: first through the running Troupe, then by itself.
  mkdirSync(info.outputDir, { recursive: true });
  const saved = (name: string, bytes: Uint8Array) => {
    writeFileSync(info.outputPath(name), bytes);
    return info.outputPath(name);
  };
  const log = saved("Storm.jsonl", jsonLines(CHAT_ROWS));
  const mixed = await troupe.run([
    "import",
    log,
    saved("card.json", json(CARD)),
    saved("cut.png", png().subarray(0, 30)),
    "--json",
  ]);
  expect(mixed).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^.*cut\.png: That PNG is cut short.*\n$/),
  });
  expect(JSON.parse(mixed.stdout).files).toMatchObject([
    {
      kind: "chat",
      outcomes: [expect.stringContaining("with Marisól"), expect.stringContaining("stay Ines")],
    },
    {
      kind: "card",
      loreEntries: 2,
      warnings: [expect.stringContaining("In a group"), expect.stringContaining("tail slot")],
    },
    { error: expect.any(String) },
  ]);
  // An address without a server leads to the chat's own.
  const [inTavern] = JSON.parse(
    (await troupe.run(["import", log, "--server", "Tavern", "--json"])).stdout,
  ).files;
  await page.goto(`/chat/${inTavern.id}`);
  await expect(page).toHaveURL(new RegExp(`server=${spaceId}`));
  await expect(page.getByRole("navigation", { name: "Chats" })).toContainText("Storm");
  const exported = await troupe.run(["export", info.outputPath("all.zip"), "--server", "Tavern", "--json"]);
  expect(JSON.parse(exported.stdout)).toMatchObject({
    bytes: readFileSync(info.outputPath("all.zip")).length,
    presets: 1,
    lorebooks: 2,
  });
  await page.close();
  await troupe.kill();
  expect(await troupe.run(["import", log, "--server", "tavern"])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Imported 1 of 1 into Tavern."),
  });
  const inspected = await troupe.run(["inspect", saved("Terse.json", json(PRESET)), "--json"]);
  expect(JSON.parse(inspected.stdout)).toMatchObject({
    kind: "preset",
    name: "Terse",
    prompts: 5,
    loreEntries: 0,
  });
});

sharedTest(
  "a server is exported from its settings, and imported into another after a look at the plan",
  async ({ owner: page, api }) => {
    const [spaceId, homeId] = [await spaceIdOf(api, "Tavern"), await spaceIdOf(api, "Home", 0)];
    await api.personas.create.mutate({ spaceId, persona: { name: "Bard" } });
    await api.settings.update.mutate({ scope: { spaceId }, set: { historySize: 40 } });
    await api.settings.update.mutate({ scope: { spaceId: homeId }, set: { historySize: 60 } });

    await page.goto(`/settings?server=${spaceId}`);
    await page.getByRole("button", { name: "Export server" }).click();
    const downloading = page.waitForEvent("download");
    await page.getByRole("button", { name: "Download" }).click();
    const download = await downloading;
    expect(download.suggestedFilename()).toBe("Tavern.troupe.zip");

    await page.goto(`/import?server=${homeId}`);
    await drop(page, { "Tavern.troupe.zip": readFileSync(await download.path()) });
    await expect(page.getByRole("region", { name: "To add" })).toContainText("Persona Bard");
    await expect(page.getByRole("region", { name: "To keep" })).toContainText("60 messages, not 40");
    await page.getByRole("switch", { name: "Replace what Home has" }).click();
    await expect(page.getByRole("region", { name: "To change" })).toContainText("60 messages → 40");
    await expectAccessible(page);
    await page.getByRole("button", { name: "Import 1 file" }).click();
    await expect(page.getByRole("region", { name: "Added" })).toContainText("Persona Bard");
    expect((await api.settings.get.query({ spaceId: homeId })).own.historySize).toBe(40);
  },
);
