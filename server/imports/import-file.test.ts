import { sql } from "drizzle-orm";
import sharp from "sharp";
import { expect, test } from "vitest";
import {
  anchoredStates,
  auditEntries,
  files,
  lorebookLinks,
  lorebooks,
  personas,
} from "../../db/schema/index.ts";
import { importing } from "../../e2e/support/importing.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import {
  base64,
  CARD,
  CHAT_ROWS,
  json,
  jsonLines,
  NATIVE_BOOK,
  PRESET,
  parseAs,
  png,
  textChunk,
  unknownFields,
  zip,
} from "../formats/test-files.ts";
import { loadLorebooks } from "../lore/load-lorebooks.ts";

const PNG_CARD = png(textChunk("ccv3", base64(CARD)));
const asking = (name: string) =>
  json({ spec: "chara_card_v2", data: { name, extensions: { world: "coast" } } });
const said = ({ notes }: { notes: { text: string }[] }) => notes.map(({ text }) => text).join("\n");

test("a preview stores nothing, and neither does an import that fails at its last step", async () => {
  const t = await startInProcess();
  const { post, upload } = importing(t);
  const counts = () =>
    Promise.all([personas, lorebooks, files, auditEntries].map((table) => t.db.$count(table)));
  const before = await counts();

  expect(await (await post("/preview", PNG_CARD)).json()).toMatchObject({
    kind: "card",
    name: "Marisól",
    loreEntries: 2,
    scripts: [{ name: "Soften oaths", enabled: true }],
    avatar: expect.stringMatching(/^data:image\/webp/),
  });
  const refused = await post("", json({ temp: 1 }));
  expect([refused.status, (await refused.json()).error.message]).toEqual([
    400,
    expect.stringContaining("text-completion"),
  ]);
  await t.db.execute(sql`alter table ${lorebookLinks} add constraint no_links check (false) not valid`);
  expect((await post("", PNG_CARD, { use: "true" })).status).toBe(500);
  await t.db.execute(sql`alter table ${lorebookLinks} drop constraint no_links`);
  expect(await counts()).toEqual(before);

  const damaged = await upload(zip({ "persona.json": json(CARD), "avatar.png": png().subarray(0, 45) }));
  expect(said(damaged)).toContain("The avatar was left out");
  const second = await upload(PNG_CARD, { scripts: "false" });
  expect(said(second)).toMatch(
    /already has a persona called Marisól.*called “The lighthouse \(2\)”.*switched off/s,
  );
  expect(await t.api.personas.get.query({ id: second.id })).toMatchObject({
    name: "Marisól",
    avatarUrl: expect.any(String),
    card: { regexScripts: [{ enabled: false }] },
  });

  // A card finds the book that it names, whichever comes first, and a second such book does not double it.
  expect(said(await upload(asking("Early")))).toContain("asks for the lorebook “coast”");
  const book = await upload(json(NATIVE_BOOK), { name: "Coast.json" });
  await upload(asking("Late"));
  const again = await upload(json(NATIVE_BOOK), { name: "Coast.json" });
  const links = (await t.db.select().from(lorebookLinks)).map(({ lorebookId }) => lorebookId);
  expect([book, again].map(({ id }) => links.filter((linked) => linked === id).length)).toEqual([2, 0]);

  // A card and its world file, both put to use: the persona gets each entry once, and nobody else gets any.
  const sent = async (personaId: string, world: string) => {
    const books = await loadLorebooks(t.db, { spaceId: t.homeId, path: [], personaId });
    const texts = books.flatMap(({ entries }) => entries.map(({ content }) => content));
    return texts.filter((text) => text.startsWith(`${world}:`)).map((text) => text.at(-1));
  };
  const pairs = [
    { held: "ab", filed: "ab", named: true, gets: "ab", says: /these entries|same entries/ },
    { held: "ab", filed: "ab", named: false, gets: "ab", says: /these entries|same entries/ },
    { held: "ab", filed: "acd", named: true, gets: "acd", says: /card's own copy/ },
    { held: "a", filed: "b", named: true, gets: "ab", says: /[Aa]ttached to Lou/ },
    { held: "", filed: "ab", named: true, gets: "ab", says: /[Aa]ttached to Lou/ },
  ];
  for (const [index, { held, filed, named, gets, says }] of [...pairs, ...pairs].entries()) {
    const world = `Cove ${index}`;
    const entries = (letters: string) =>
      [...letters].map((key) => ({ keys: [key], content: `${world}:${key}` }));
    const data = {
      name: "Lou",
      extensions: { world },
      character_book: { name: world, entries: entries(held) },
    };
    const dropBook = () =>
      upload(json({ entries: entries(filed) }), { name: named ? `${world}.json` : "x.json", use: "true" });
    const first = index < pairs.length ? null : await dropBook();
    const lou = await upload(json({ spec: "chara_card_v2", data }), { use: "true" });
    const last = first ? lou : await dropBook();
    expect([index, (await sent(lou.id, world)).sort().join("")]).toEqual([index, gets]);
    expect([index, await sent(damaged.id, world)]).toEqual([index, []]);
    expect(last.outcomes.join(" ")).toMatch(says);
    expect(`${last.outcomes} ${said(last)}`).toMatch(/(not|no longer) attached to all of Home/);
  }

  // A book of the whole server comes once, and stays when a card that holds it is not put to use.
  const common = { entries: [{ keys: ["a"], content: "Common:a" }] };
  await upload(json(common), { use: "true" });
  await upload(json(common), { use: "true" });
  const guest = await upload(
    json({ spec: "chara_card_v2", data: { name: "Guest", character_book: common } }),
  );
  expect([await sent(guest.id, "Common"), await sent(damaged.id, "Common")]).toEqual([["a"], ["a"]]);
});

test("a chat log becomes a web chat that goes on where it stopped", async () => {
  const t = await startInProcess();
  const { post, upload } = importing(t);
  const log = Buffer.from(`${jsonLines(CHAT_ROWS)}`.replace("your boots", "your boots, {{user}}"));
  expect(said(await upload(log))).toContain("No persona is called Marisól");
  expect((await post("", log, { personaId: crypto.randomUUID() })).status).toBe(404);

  const card = await upload(json({ name: "Marisól", description: "She is {{getvar::mood}}." }));
  const { id, outcomes } = await upload(log, { name: "Storm.jsonl" });
  const chat = await t.api.chat.get.query({ id });
  expect(chat).toMatchObject({ title: "Storm", persona: { id: card.id } });
  expect(chat.messages.map(({ hidden, content }) => (hidden ? `(${content})` : content))).toEqual([
    "Wipe your boots, Ines.",
    "Is the lamp lit?",
    "(Nobody should read this.)",
    "Thunder rolls.",
    "Since dusk.",
  ]);
  const last = chat.messages[4];
  expect(last.siblingIds).toEqual([expect.any(String), last.id, expect.any(String)]);
  expect(await t.db.$count(anchoredStates)).toBe(2);

  await readReply(await t.send(id, "Good.")).end;
  const [{ prompt }] = t.model.requests;
  expect(prompt).toMatch(/She is wary\..*Is the lamp lit\?.*Thunder rolls\..*Since dusk\..*Good\./s);
  expect(prompt).not.toMatch(/Nobody should read|Look up/);
  expect(prompt).toContain("Ines: Good.");
  expect(prompt).not.toMatch(/changed their display name|Owner/);
  expect([chat.ownName, ...outcomes]).toEqual([
    "Ines",
    expect.any(String),
    expect.stringContaining("stay Ines"),
  ]);
});

test("exports show later edits, keep what is unknown, and serve a persona made here too", async () => {
  const t = await startInProcess();
  const { upload, download } = importing(t);
  const { id } = await upload(zip({ "card.json": json(CARD), "joy.png": json(1) }));
  const book = await upload(json(NATIVE_BOOK));
  await t.api.lorebooks.attach.mutate({ id: book.id, personaId: id });
  const persona = await t.api.personas.get.query({ id });
  await t.api.personas.update.mutate({
    id,
    version: 1,
    persona: { ...persona, name: '海/"Mar"', greeting: "Edited." },
  });
  for (const format of ["png", "json", "charx"]) {
    const card = parseAs("card", await download(`/api/personas/${id}/export?format=${format}`));
    expect(card).toMatchObject({
      name: '海/"Mar"',
      persona: { greeting: "Edited." },
      book: { entries: { length: 4 } },
    });
    expect(unknownFields(card)).toEqual(expect.arrayContaining(unknownFields(CARD)));
    expect(card.assets.map(({ path }) => path)).toEqual(format === "json" ? [] : ["joy.png"]);
  }
  expect((await t.request(`/api/personas/${id}/export`)).headers.get("content-disposition")).toBe(
    `attachment; filename="_ Mar.png"; filename*=UTF-8''%E6%B5%B7%20Mar.png`,
  );

  // The uncropped picture is exported for as long as the persona wears it.
  const pictured = await upload(PNG_CARD);
  const height = async () =>
    (await sharp(await download(`/api/personas/${pictured.id}/export`)).metadata()).height;
  expect(await height()).toBe(3);
  const { avatarId } = await t.db
    .select()
    .from(personas)
    .orderBy(personas.createdAt)
    .then(([starter]) => starter);
  await t.api.personas.update.mutate({ id: pictured.id, version: 1, persona: { name: "Marisól", avatarId } });
  expect(await height()).toBe(512);

  const native = {
    prompt: "A juggler.",
    attributes: ["Tall"],
    sampleDialogues: [{ user: "Hi", persona: "Catch!" }],
  };
  const made = await t.api.personas.create.mutate({ spaceId: t.homeId, persona: { name: "Pip", ...native } });
  expect(parseAs("card", await download(`/api/personas/${made.id}/export`)).persona).toMatchObject(native);

  const { id: presetId } = await upload(json(PRESET));
  const { preset } = await t.api.presets.get.query({ id: presetId });
  await t.api.presets.update.mutate({
    id: presetId,
    version: 1,
    name: "Edited",
    preset: { ...preset, prefill: "Well," },
  });
  const edited = parseAs("preset", await download(`/api/presets/${presetId}/export`));
  expect(edited).toMatchObject({ name: "Edited", preset: { prefill: "Well," } });
  expect(unknownFields(edited)).toEqual(unknownFields(PRESET));

  const { entries } = await t.api.lorebooks.get.query({ id: book.id });
  await t.api.lorebooks.update.mutate({
    id: book.id,
    version: 1,
    book: { entries: [{ ...entries[0], content: "Edited." }] },
  });
  const shortened = parseAs("lorebook", await download(`/api/lorebooks/${book.id}/export`));
  expect(shortened.entries).toMatchObject([{ content: "Edited." }]);
  expect(unknownFields(shortened)).toEqual(unknownFields(NATIVE_BOOK));
});
