import { eq, sql } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import { files, lorebookLinks, lorebooks, personas, presets } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { removeUnusedAvatars } from "../files/avatars.ts";
import { insertAssets, readAssets } from "./persona-assets.ts";

async function upload(t, background) {
  const body = await sharp({ create: { width: 8, height: 8, channels: 3, background } })
    .png()
    .toBuffer();
  return (await t.request(`/api/spaces/${t.homeId}/avatars`, { method: "POST", body })).json();
}

const addPreset = async (t, spaceId, name) =>
  (await t.db.insert(presets).values({ spaceId, name, body: {} }).returning())[0].id;

test("every save is a version, and restoring one brings back its words and its picture", async () => {
  const t = await startInProcess({ bot: true });
  const { create, update, get, versions, version, restoreVersion, list, nameProblems } = t.api.personas;
  const [teal, red] = [await upload(t, "teal"), await upload(t, "red")];
  const presetId = await addPreset(t, t.homeId, "Stormy");
  const kept = { card: { scenario: "A lighthouse." }, presetId, triggerWords: ["lamp"] };
  const first = { name: "Mabel", prompt: "First.", avatarId: teal.id, ...kept };
  const { id } = await create.mutate({ spaceId: t.homeId, persona: first });

  await update.mutate({ id, version: 1, persona: { name: "Mabel", prompt: "Second.", avatarId: red.id } });
  expect(await get.query({ id })).toMatchObject(kept);
  const foreign = { name: "Mabel", presetId: await addPreset(t, t.tavernId, "Theirs") };
  await expect(update.mutate({ id, version: 2, persona: foreign })).rejects.toThrow("That preset does not");
  await update.mutate({ id, version: 2, persona: { name: "May", card: {}, presetId: null, shared: true } });
  expect((await version.query({ id, version: 2 })).changes).toMatchObject([
    { label: "Picture", before: teal.url, after: red.url },
    { label: "Prompt", before: "First.", after: "Second." },
  ]);
  expect((await version.query({ id, version: 1 })).ifRestored.at(-1)).toMatchObject({
    label: "Preset",
    before: "",
    after: "Stormy",
  });

  await t.db.update(files).set({ createdAt: sql`now() - interval '2 days'` });
  await removeUnusedAvatars(t.troupe().services);
  await expect(restoreVersion.mutate({ id, version: 2, from: 1 })).rejects.toThrow("Someone else changed");
  await expect(restoreVersion.mutate({ id, version: 3, from: 9 })).rejects.toThrow("That version does not");
  await restoreVersion.mutate({ id, version: 3, from: 1 });
  expect(await get.query({ id })).toMatchObject({ ...first, version: 4, shared: true });
  expect((await t.request(teal.url)).status).toBe(200);
  expect(await versions.query({ id })).toMatchObject([
    { version: 4, origin: "restored", restoredFrom: 1, authorName: "Owner" },
    { version: 3, changed: ["Name", "Picture", "Prompt", "Scenario", "Preset"] },
    { version: 2, changed: ["Picture", "Prompt"] },
    { version: 1, origin: "created" },
  ]);

  await t.db.update(presets).set({ deletedAt: new Date() });
  expect((await restoreVersion.mutate({ id, version: 4, from: 2 })).presetIsGone).toBe(true);
  expect((await get.query({ id })).presetId).toBeNull();

  const [wren] = await list.query({ spaceId: t.homeId, search: "wren" });
  await update.mutate({ id: wren.id, version: 1, persona: { name: "Wren", shared: true } });
  expect((await versions.query(wren)).map(({ origin }) => origin)).toEqual(["edited", "earlier"]);
  await restoreVersion.mutate({ id: wren.id, version: 2, from: 1 });
  expect(await get.query(wren)).toMatchObject({
    prompt: expect.stringContaining("stage manager"),
    avatarUrl: wren.avatarUrl,
  });

  expect(await nameProblems.query({ name: "Clyde" })).toHaveLength(1);
  expect(await nameProblems.query({ name: "Mabel" })).toEqual([]);
});

test("a shared persona is found by search and copied whole into another server", async () => {
  const t = await startInProcess({ bot: true });
  const card = { tags: ["Café", " Café ", ""], creator: "Ada", personality: "Gruff." };
  const avatar = await upload(t, "teal");
  const presetId = await addPreset(t, t.homeId, "Stormy");
  const persona = {
    name: "Mabel",
    prompt: "Keeps a lighthouse.",
    shared: true,
    avatarId: avatar.id,
    presetId,
    card,
  };
  const { id } = await t.api.personas.create.mutate({ spaceId: t.homeId, persona });
  const unshared = await t.api.personas.create.mutate({ spaceId: t.homeId, persona: { name: "Otto" } });
  const assets = [{ path: "assets/smile.png", bytes: Buffer.from("smile") }];
  await t.db.transaction((tx) => insertAssets(tx, { id, spaceId: t.homeId }, assets));
  await t.db
    .update(personas)
    .set({ extra: { fav: true } })
    .where(eq(personas.id, id));
  const [book] = await t.db
    .insert(lorebooks)
    .values({ spaceId: t.homeId, name: "Tides", entries: [] })
    .returning();
  await t.db.insert(lorebookLinks).values({ lorebookId: book.id, personaId: id });
  const booksOf = (personaId) =>
    t.db
      .select({ id: lorebooks.id, name: lorebooks.name, spaceId: lorebooks.spaceId })
      .from(lorebooks)
      .innerJoin(lorebookLinks, eq(lorebookLinks.lorebookId, lorebooks.id))
      .where(eq(lorebookLinks.personaId, personaId));

  const spaceId = t.tavernId;
  const [admin, member] = [
    await t.signedInAs({ [spaceId]: "admin" }),
    await t.signedInAs({ [spaceId]: "member" }),
  ];
  const find = async ({ api }, search) =>
    (await api.personas.list.query({ spaceId, search })).map(({ name }) => name);
  expect(await find(member, "CAFE ada")).toEqual(["Mabel"]);
  expect(await find(admin, "lighthouse")).toEqual(["Mabel"]);
  expect(await find(member, "lighthouse")).toEqual([]);

  await expect(admin.api.personas.duplicate.mutate({ id: unshared.id, spaceId })).rejects.toThrow(
    "not yours",
  );
  await expect(admin.api.personas.versions.query({ id })).rejects.toThrow("Only an admin");
  const copy = await admin.api.personas.duplicate.mutate({ id, spaceId });
  const read = await admin.api.personas.get.query(copy);
  expect(read).toMatchObject({
    name: "Mabel (copy)",
    canEdit: true,
    shared: false,
    presetId: null,
    card: { ...card, tags: ["Café"] },
  });
  expect((await member.request(read.avatarUrl)).status).toBe(200);
  await admin.api.personas.update.mutate({ ...copy, persona: { ...read, name: "Maud" } });
  expect(await booksOf(copy.id)).toMatchObject([{ name: "Tides", spaceId }]);
  expect(await readAssets(t.db, copy.id)).toEqual(assets);
  expect(await t.db.select().from(personas).where(eq(personas.id, copy.id))).toMatchObject([
    { extra: { fav: true } },
  ]);

  const twin = await t.api.personas.duplicate.mutate({ id, spaceId: t.homeId });
  expect(await booksOf(twin.id)).toMatchObject([{ id: book.id }]);
  expect(await t.api.personas.get.query(twin)).toMatchObject({ presetId, avatarId: avatar.id });
});
