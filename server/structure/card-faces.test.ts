import { unzipSync } from "fflate";
import { expect, test } from "vitest";
import { files } from "../../db/schema/index.ts";
import { square } from "../../e2e/support/expression-gallery.ts";
import { importing } from "../../e2e/support/importing.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { removeUnusedAvatars } from "../files/avatars.ts";
import { json, zip } from "../formats/test-files.ts";

test("a card's emotions become mood pictures, which last through edits, copies, housekeeping and export", async () => {
  const t = await startInProcess({ bot: true });
  const { upload, download } = importing(t);
  const picture = Buffer.from(await square().png().toBuffer());
  const assets = ["joy", "broken"].map((name) => ({
    type: "emotion",
    name,
    uri: `embeded://${name}.png`,
    ext: "png",
  }));
  const card = json({
    spec: "chara_card_v3",
    spec_version: "3.0",
    data: { name: "Mira", description: "A host", assets },
  });
  const imported = await upload(
    zip({ "card.json": card, "joy.png": picture, "broken.png": Buffer.from("no") }),
  );
  expect(JSON.stringify(imported)).toMatch(/No picture was taken for these moods[^"]*broken/);
  const { id } = imported;
  const get = (id: string) => t.api.personas.get.query({ id });
  const [joy] = (await get(id)).faces;
  expect(await t.api.personas.adoptCardFaces.mutate({ id })).toMatchObject([{ mood: "joy" }]);

  const save = async (persona: object) =>
    t.api.personas.update.mutate({
      id,
      version: (await get(id)).version,
      persona: { name: "Mira", shared: true, ...persona },
    });
  const store = async (spaceId: string) =>
    (await (await t.request(`/api/spaces/${spaceId}/avatars`, { method: "POST", body: picture })).json()).id;
  await expect(save({ faces: [{ mood: "sly", fileId: await store(t.tavernId) }] })).rejects.toThrow(
    "picture",
  );
  await expect(save({ structure: { fields: [{ name: "Reply" }] } })).rejects.toThrow("reply");
  const structure = {
    enabled: true,
    fields: [{ name: "mood", description: "A word", type: "text", thought: false }],
  };
  await save({ structure, faces: [joy, { mood: "sly", fileId: await store(t.homeId) }] });
  await save({ prompt: "Leaves both out" });
  expect((await t.api.personas.versions.query({ id }))[1].changed).toEqual(
    expect.arrayContaining(["Reply structure", "Mood pictures"]),
  );
  const preview = await t.api.runs.preview.query({ scope: { spaceId: t.homeId }, personaId: id });
  expect(preview.blocks.find(({ tag }) => tag === "REPLY_STRUCTURE")).toMatchObject({
    text: expect.stringContaining("joy, sly"),
  });

  const charx = await download(`/api/personas/${id}/export?format=charx`);
  expect(Buffer.from(unzipSync(charx)["joy.png"])).toEqual(picture);
  const copies = [
    await upload(charx),
    await upload(await download(`/api/personas/${id}/export?format=png`)),
    await t.api.personas.duplicate.mutate({ id, spaceId: t.tavernId }),
  ];
  for (const copy of copies) {
    expect(await get(copy.id)).toMatchObject({ structure, faces: [{ mood: "joy" }, { mood: "sly" }] });
  }

  // Its old messages still wear a picture that it has given up, also in a server that it is shared with.
  await save({ faces: [] });
  await t.db.update(files).set({ createdAt: new Date(0) });
  await removeUnusedAvatars({ db: t.db });
  const guest = await t.signedInAs({ [t.tavernId]: "member" });
  const status = async ({ fileId }) => (await guest.request(`/api/avatars/${fileId}`)).status;
  expect([await status(joy), await status((await get(copies[0].id)).faces[0])]).toEqual([200, 404]);
});
