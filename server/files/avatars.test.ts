import { sql } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import { files } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { removeUnusedAvatars } from "./avatars.ts";

const picture = (side) =>
  sharp({ create: { width: side, height: side, channels: 3, background: "teal" } })
    .png()
    .toBuffer();

test("an avatar is judged by its bytes, re-encoded, and kept only while a persona wears it", async () => {
  const t = await startInProcess();
  const upload = async (body, headers) =>
    (await t.request(`/api/spaces/${t.homeId}/avatars`, { method: "POST", body, headers })).json();
  const png = await picture(600);
  expect((await upload("<svg xmlns='http://www.w3.org/2000/svg'/>")).error.message).toContain(
    "not a picture",
  );
  expect((await upload(png.subarray(0, 60))).error.message).toContain("damaged");
  expect((await upload(await picture(7100))).error.message).toContain("50 megapixels");
  expect((await upload(png, { "content-length": "30000000" })).error.message).toContain("25 MB");

  const [worn, spare] = [await upload(png), await upload(png)];
  await t.api.personas.create.mutate({ spaceId: t.homeId, persona: { name: "Bard", avatarId: worn.id } });
  await t.db.update(files).set({ createdAt: sql`now() - interval '2 days'` });
  await removeUnusedAvatars(t.troupe().services);

  const served = await (await t.request(worn.url)).arrayBuffer();
  expect(await sharp(served).metadata()).toMatchObject({ format: "webp", width: 512 });
  expect((await t.request(spare.url)).status).toBe(404);
  expect((await (await t.signedInAs({})).request(worn.url)).status).toBe(404);
});
