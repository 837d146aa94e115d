import { expect } from "vitest";
import type { Plan, Verdict } from "../../server/bundles/plan.ts";
import { readZip } from "../../server/formats/bytes/zip.ts";
import { CARD, json, PRESET, png, zip } from "../../server/formats/test-files.ts";
import type { ImportResult } from "../../server/imports/import-schema.ts";
import type { FakeServer } from "../fakes/discord/index.ts";
import type { startTavern } from "./start-tavern.ts";

type Tavern = Awaited<ReturnType<typeof startTavern>>;
type Visitor = Pick<Tavern, "request">;
type Query = Record<string, string>;

export const post = ({ request }: Visitor, path: string, body: Uint8Array, query: Query = {}) =>
  request(`${path}?${new URLSearchParams(query)}`, { method: "POST", body: new Uint8Array(body) });

async function answerOf(sent: Promise<Response>) {
  const answer = await (await sent).json();
  expect(answer.error).toBeUndefined();
  return answer;
}

export const importInto = (
  who: Visitor,
  spaceId: string,
  file: Uint8Array,
  query?: Query,
): Promise<ImportResult> => answerOf(post(who, `/api/spaces/${spaceId}/imports`, file, query));

export const previewIn = (
  who: Visitor,
  spaceId: string,
  file: Uint8Array,
  query?: Query,
): Promise<ImportResult> => answerOf(post(who, `/api/spaces/${spaceId}/imports/preview`, file, query));

export async function exportOf({ request }: Visitor, spaceId: string, query = "") {
  const response = await request(`/api/spaces/${spaceId}/export${query}`);
  if (!response.ok) throw new Error(await response.text());
  return Buffer.from(await response.arrayBuffer());
}

export const unpack = (file: Buffer) =>
  Object.fromEntries(readZip(file)?.members.map(({ path, read }) => [path, read()]) ?? []);

/** The file after somebody has edited its manifest. */
export function edited(file: Buffer, edit: (manifest: ReturnType<typeof JSON.parse>) => unknown) {
  const members = unpack(file);
  const manifest = JSON.parse(String(members["troupe.json"]));
  edit(manifest);
  return zip({ ...members, "troupe.json": json(manifest) });
}

/** The steps of these verdicts, each as one line. */
export const stepsOf = ({ plan }: { plan?: Plan }, ...verdicts: Verdict[]) =>
  plan?.steps
    .filter(({ verdict }) => verdicts.includes(verdict))
    .map(({ subject, details }) => [subject, ...details].join(" | "));

/** What a Discord server needs for all of `furnish` to find its place. */
export function buildRooms(server: FakeServer) {
  const halls = server.addCategory("Halls");
  server.addEmoji("cheers");
  return {
    patrons: server.addRole("Patrons"),
    barred: server.addRole("Barred"),
    mods: server.addRole("Mods"),
    stage: server.addChannel("stage", { parent: halls }),
    cellar: server.addChannel("cellar", { restricted: true }),
  };
}

/** Sets up a little of everything that travels. */
export async function furnish(t: Tavern) {
  const { api, tavernId: spaceId } = t;
  const rooms = buildRooms(t.tavern);
  const named = ({ id, name }: { id: string; name: string }) => ({ id, name });
  await t.set({ channelPrompt: { text: "Speak of the smuggling.", mode: "append" } }, "cellar");
  const channels = await api.spaces.channels.query({ spaceId });
  const [stageId, cellarId] = ["stage", "cellar"].map(
    (name) => channels.find((one) => one.name === name)?.id,
  );

  const assets = [
    { type: "icon", name: "main", uri: "embeded://main.png" },
    { type: "emotion", name: "joy", uri: "embeded://joy.png" },
  ];
  const card = json({ ...CARD, data: { ...CARD.data, assets } });
  const keeper = await importInto(
    t,
    spaceId,
    zip({ "card.json": card, "main.png": png(), "joy.png": png() }),
  );
  const preset = await importInto(t, spaceId, json(PRESET), { name: "Terse", use: "true" });
  const [{ id: modelId }] = (await api.models.list.query()).providers[0].models;
  const level = { title: "Gate", briefing: "Pass the gate.", goal: "Name the river" };
  const sphinx = await api.personas.create.mutate({
    spaceId,
    persona: {
      name: "Sphinx",
      triggerWords: ["riddle"],
      presetId: preset.id,
      route: { modelId },
      storyline: { title: "Riddles", levels: [level], guideId: keeper.id },
    },
  });

  for (const name of ["Songs", "Ballads", "Airs"]) {
    const entries = [
      { id: "1", keys: ["lamp"], content: `${name} are sung by lamplight.` },
      { id: "2", alwaysOn: true, content: `${name} are hushed below.`, channelIds: [rooms.cellar.id] },
    ];
    const { id } = await api.lorebooks.create.mutate({ spaceId, book: { name, entries } });
    await api.lorebooks.attach.mutate({ id, channelId: name === "Airs" ? stageId : null });
  }

  await answerOf(
    post(t, `/api/spaces/${spaceId}/expressions`, png(), { name: "Wave", personaId: keeper.id }),
  );
  await api.expressions.addLink.mutate({
    spaceId,
    expression: { name: "Bow", link: "https://example.com/bow.gif" },
  });
  const emoji = (await api.expressions.list.query({ spaceId })).items.find(({ kind }) => kind === "emoji");
  await api.expressions.update.mutate({
    id: emoji.id,
    version: emoji.version,
    changes: { emotion: "merry" },
  });

  await api.settings.update.mutate({ scope: {}, set: { serverNote: { text: "It is raining.", depth: 0 } } });
  await t.set({
    personaId: keeper.id,
    summaryModelId: modelId,
    moderatorRoles: [named(rooms.mods)],
    deny: { roles: [named(rooms.barred)], people: [] },
  });
  await t.set({ allow: { roles: [named(rooms.patrons)], people: [] }, cast: [sphinx.id] }, "Halls");
  const thoughtsChannel = { id: cellarId, name: "cellar" };
  await t.set({ channelNote: { text: "The house is full.", depth: 0 }, thoughtsChannel }, "stage");
  await api.tools.setPolicy.mutate({
    scope: { spaceId, channelId: stageId },
    tool: "roll_dice",
    policy: "deny",
  });
  await api.budgets.save.mutate({
    limit: {
      spaceId,
      scope: "each_holder",
      role: named(rooms.patrons),
      measure: "money",
      period: "day",
      soft: 2.5,
    },
  });
  // On a day that is seldom today, so that it does not fire in a test.
  const prompt = {
    channelId: stageId,
    personaId: keeper.id,
    text: "Open the show.",
    cron: "0 3 29 2 *",
    timeZone: "UTC",
  };
  await api.schedules.savePrompt.mutate({ spaceId, prompt });
  return { ...rooms, keeperId: keeper.id, sphinxId: sphinx.id, presetId: preset.id, stageId, modelId };
}

/** Another Discord server in the same installation, once the owner has accepted it. */
export async function addServer(t: Tavern, name: string, build: (server: FakeServer) => unknown) {
  const server = t.discord.addServer(name);
  build(server);
  const find = async () => (await t.api.spaces.list.query()).find((space) => space.name === name);
  await expect.poll(find).toBeDefined();
  const { id: spaceId } = await find();
  await t.api.spaces.decide.mutate({ spaceId, status: "accepted" });
  await expect.poll(() => t.api.spaces.channels.query({ spaceId })).toHaveLength(server.channels.length);
  return { server, spaceId };
}
