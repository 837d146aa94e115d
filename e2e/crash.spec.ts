import { expect, test } from "./support/fixtures.ts";

test("from variables alone it answers on Discord, and its history survives kill -9", async ({
  troupe,
  discord,
  model,
}) => {
  expect(troupe.setupLink).toBeNull();
  // The bot may not read this channel's past, so what it remembers can only come from its own log.
  const cellar = discord.tavern.addChannel("cellar", { botLacks: ["readHistory"] });
  const ada = discord.addPerson("Ada");
  model.queue("Noted: under the third stair.");
  ada.mention(cellar, "The key is under the third stair.");
  await cellar.waitForPosts(1);

  const held = model.hold();
  ada.mention(cellar, "Where is the key?");
  await held.requested;
  held.send("It is un");
  await troupe.kill();
  model.queue("It is under the third stair.");
  await troupe.restart();

  const posts = await cellar.waitForPosts(2);
  expect(posts.map(({ text }) => text)).toEqual([
    "Noted: under the third stair.",
    "It is under the third stair.",
  ]);
  expect(model.lastRequest().prompt).toMatch(
    /Ada: @Wren The key is under.*Noted: under.*Where is the key\?$/s,
  );
});

test("a kill -9 between the parts of a long reply repeats none of them", async ({
  troupe,
  discord,
  model,
  api,
}) => {
  const parts = ["One", "Two", "Three"].map((word) => `${word} `.repeat(1500 / (word.length + 1)).trim());
  model.queue(parts.join("\n\n"));
  discord.nextSend.passes();
  const second = discord.nextSend.isHeld({ posted: true });
  discord.addPerson("Ada").mention(discord.general, "Go on at length.");
  await second.reached;
  await troupe.kill();
  second.release();
  await troupe.restart();

  await expect
    .poll(async () => (await api.bots.get.query({ platform: "discord" })).latest.delivery)
    .toBe("delivered");
  expect(discord.posts.map(({ text }) => text)).toEqual(parts);
  expect(model.requests).toHaveLength(1);
});
