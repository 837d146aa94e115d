import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { expressions, files } from "../../db/schema/index.ts";
import { galleryOf, square } from "../../e2e/support/expression-gallery.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { purgeDeletedExpressions } from "./edit-expressions.ts";
import { loadExpressions } from "./load-expressions.ts";

test("custom expressions are checked, restricted, edited, deleted and brought back", async () => {
  const t = await startInProcess({ bot: true });
  const spaceId = t.tavernId;
  const gallery = galleryOf(t, spaceId);
  const create = (spaceId: string, name: string) =>
    t.api.personas.create.mutate({ spaceId, persona: { name } });
  const [bard, cook, stranger] = [
    await create(spaceId, "Bard"),
    await create(spaceId, "Cook"),
    await create(t.homeId, "Far"),
  ];
  const offered = async ({ id }: { id: string }) =>
    (await loadExpressions(t.db, { spaceId, personaId: id, platform: "web" })).stickers.map(
      ({ name }) => name,
    );

  const gif = await square().gif().toBuffer();
  const { id } = await gallery.upload({ name: "Bow", personaId: bard.id }, gif);
  await gallery.addLink("Dance");
  const picture = await t.request((await gallery.item("Bow")).pictureUrl);
  expect(picture.headers.get("content-type")).toBe("image/gif");
  expect(Buffer.from(await picture.arrayBuffer())).toEqual(gif);
  expect([await offered(bard), await offered(cook)]).toEqual([["Bow", "Dance"], ["Dance"]]);

  const refusal = async (...upload: Parameters<typeof gallery.upload>) =>
    (await gallery.upload(...upload)).error.message;
  expect(await refusal({ name: "BOW" })).toMatch(/already a sticker called “Bow”/);
  expect(await refusal({ name: " " })).toMatch(/Give it a name/);
  expect(await refusal({ name: "Big" }, Buffer.alloc(10 * 1024 * 1024 + 1))).toMatch(/larger than 10 MB/);
  expect(await refusal({ name: "Far", personaId: stranger.id })).toMatch(/not in this server/);
  for (const link of ["javascript:alert(1)", "https://example.com/a @everyone", "https://a:b@example.com"]) {
    await expect(gallery.addLink("Bad", { link })).rejects.toThrow(/one whole link/);
  }
  await expect(gallery.change("Dance", { name: "bow" })).rejects.toThrow(/already a sticker/);
  await expect(gallery.change("Bow", { link: "https://example.com" })).rejects.toThrow(
    /cannot become a link/,
  );

  await t.api.personas.delete.mutate({ id: bard.id });
  await gallery.change("Bow", { emotion: "respect" });
  expect(await gallery.item("Bow")).toMatchObject({ emotion: "respect", state: { code: "no_persona" } });
  expect(await offered(cook)).toEqual(["Dance"]);
  await expect(t.api.expressions.update.mutate({ id, version: 1, changes: {} })).rejects.toThrow(
    /Someone else/,
  );
  await gallery.change("Bow", { personaIds: null });
  await gallery.change("Dance", { enabled: false });
  expect(await offered(cook)).toEqual(["Bow"]);

  const pictures = () => t.db.$count(files, eq(files.purpose, "expression"));
  await t.api.expressions.delete.mutate({ id });
  expect(await offered(cook)).toEqual([]);
  await purgeDeletedExpressions(t.troupe().services);
  await t.api.expressions.restore.mutate({ id });
  expect([await offered(cook), await pictures()]).toEqual([["Bow"], 1]);
  await t.db
    .update(expressions)
    .set({ deletedAt: new Date(0) })
    .where(eq(expressions.id, id));
  await purgeDeletedExpressions(t.troupe().services);
  expect(await pictures()).toBe(0);
});
