import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { files } from "../../db/schema/index.ts";
import { galleryOf } from "../../e2e/support/expression-gallery.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { recordRejection } from "./expression-part.ts";
import { loadExpressions } from "./load-expressions.ts";

test("a server's stickers and emojis follow the platform, and keep their labels", async () => {
  const t = await startInProcess({ bot: true });
  const spaceId = t.tavernId;
  const gallery = galleryOf(t, spaceId);
  const offered = (outlet = {}) =>
    loadExpressions(t.db, { spaceId, personaId: "any", platform: "discord", ...outlet });
  const names = async (outlet = {}) => (await offered(outlet)).stickers.map(({ name }) => name);

  const wave = t.tavern.addSticker("Wave", { tag: "wave", description: "A hand" });
  t.tavern.addSticker("wave", { format: "lottie" });
  t.tavern.addSticker("Boosted", { available: false });
  t.tavern.addSticker("Torn", { bytes: Buffer.from("no picture") });
  t.tavern.addEmoji("cat");
  await gallery.item("cat");
  expect(await offered()).toMatchObject({
    stickers: [
      { name: "Wave", emotion: "wave", description: "A hand" },
      { name: "wave 2" },
      { name: "Torn" },
    ],
    emojis: [{ name: "cat" }],
  });
  expect((await gallery.item("Boosted")).state).toEqual({
    code: "unavailable",
    reason: expect.stringMatching(/boost/),
  });

  const { id, pictureUrl } = await gallery.item("Wave");
  const pictures = () => t.db.$count(files, eq(files.purpose, "expression"));
  const loaded = await Promise.all([t.request(pictureUrl), t.request(pictureUrl)]);
  expect([...loaded.map(({ status }) => status), await pictures()]).toEqual([200, 200, 1]);
  expect((await t.request((await gallery.item("Torn")).pictureUrl)).ok).toBe(false);
  expect((await gallery.item("Torn")).state.code).toBe("limited");
  expect(await names({ asSpeaker: true })).toEqual(["Wave"]);
  expect(await offered({ platform: "web" })).toMatchObject({ stickers: [{ name: "Wave" }], emojis: [] });
  await expect(gallery.change("Wave", { name: "Mine" })).rejects.toThrow(/Only a custom/);
  await expect(t.api.expressions.delete.mutate({ id })).rejects.toThrow(/Turn it off/);

  await gallery.change("Wave", { emotion: "welcome" });
  await recordRejection(t.db, id, "No.");
  await t.restart(() => t.tavern.addSticker("Newcomer"));
  await gallery.item("Newcomer");
  expect((await gallery.item("Wave")).state).toEqual({ code: "rejected", reason: "No." });
  wave.update({ name: "Hello" });
  await gallery.item("Hello");
  expect((await offered()).stickers[0]).toEqual({ name: "Hello", emotion: "welcome", description: "A hand" });

  wave.remove();
  await expect.poll(() => gallery.find("Hello")).toBeUndefined();
  expect([(await t.request(pictureUrl)).status, await pictures()]).toEqual([404, 0]);
});
