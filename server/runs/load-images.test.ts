import sharp from "sharp";
import { expect, test } from "vitest";
import { files } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";

test("withheld images are not fetched, and a warning names the one that fails", async () => {
  const t = await startInProcess({ bot: true, model: { format: "anthropic" } });
  const ada = t.discord.addPerson("Ada");
  const bytes = await sharp({ create: { width: 8, height: 8, channels: 3, background: "red" } })
    .png()
    .toBuffer();
  const ten = Array.from({ length: 10 }, (_, n) => ({ name: `${n}.png`, mediaType: "image/png", bytes }));
  ada.say(t.general, "Old", { files: ten });
  ada.say(t.general, "New", { files: ten });
  const broken = { name: "broken.png", mediaType: "image/png", bytes: Buffer.from("not a picture") };
  ada.mention(t.general, "Look", { files: [broken] });
  await t.settled(1);

  const { images, prompt } = t.model.lastRequest();
  expect(images).toHaveLength(10);
  expect(prompt.match(/room for newer images/g)).toHaveLength(10);
  expect((await t.db.select().from(files)).filter(({ purpose }) => purpose === "attachment")).toHaveLength(
    10,
  );
  const [run] = (await t.api.runs.list.query({})).items;
  expect(JSON.stringify(await t.api.runs.inspect.query(run))).toContain("“broken.png” was left out");
});
