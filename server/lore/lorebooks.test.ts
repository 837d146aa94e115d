import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { lorebooks } from "../../db/schema/index.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { channelPath } from "../spaces/channel-path.ts";
import { loadLorebooks } from "./load-lorebooks.ts";

test("a book applies where it is attached, once, and never crosses into another server", async () => {
  const t = await startInProcess({ bot: true });
  const { api, db, homeId, tavernId } = t;
  const [general] = await api.spaces.channels.query({ spaceId: tavernId });
  const shared = (await api.personas.list.query({ spaceId: tavernId }))[0].id;
  const moss = (await api.personas.create.mutate({ spaceId: tavernId, persona: { name: "Moss" } })).id;
  async function book(spaceId, name, ...targets) {
    const { id } = await api.lorebooks.create.mutate({
      spaceId,
      book: { name, entries: [{ id: "0", content: name }] },
    });
    for (const target of targets) await api.lorebooks.attach.mutate({ id, ...target });
    return id;
  }
  await book(homeId, "home", {});
  const own = await book(homeId, "own", { personaId: shared }, {});
  const server = await book(tavernId, "server", {}, {});
  const channel = await book(tavernId, "channel", {}, { channelId: general.id });
  await book(tavernId, "local", { personaId: shared });
  await book(tavernId, "moss", { personaId: moss });
  await book(tavernId, "loose");

  const path = await channelPath(db, tavernId, general.id);
  const load = (where = {}) => loadLorebooks(db, { spaceId: tavernId, path, personaId: shared, ...where });
  const names = async (where) =>
    (await load(where)).map(({ name, attachedTo }) => `${attachedTo}:${name}`).sort();
  expect(await names()).toEqual(["channel:channel", "persona:local", "persona:own", "server:server"]);
  expect(await names({ personaId: moss, path: [] })).toEqual([
    "persona:moss",
    "server:channel",
    "server:server",
  ]);
  expect(await names({ spaceId: homeId, path: [] })).toEqual(["persona:own", "server:home"]);

  await expect(api.lorebooks.attach.mutate({ id: own, personaId: moss })).rejects.toThrow(
    "That persona does not exist",
  );
  await expect(api.lorebooks.attach.mutate({ id: own, channelId: general.id })).rejects.toThrow(
    "That channel does not exist",
  );
  const admin = await t.signedInAs({ [tavernId]: "admin" });
  await expect(admin.api.lorebooks.detach.mutate({ id: own, personaId: shared })).rejects.toThrow(
    "not yours to see",
  );

  const { channels } = await api.lorebooks.get.query({ id: channel });
  const unsaved = [{ id: "0", content: "Here", alwaysOn: true, channelIds: [channels[0].platformId] }];
  const trial = (channelId) => api.lorebooks.try.query({ id: channel, message: "Hi", unsaved, channelId });
  expect([await trial(general.id), await trial(null)]).toMatchObject([[{ fired: true }], [{ fired: false }]]);

  const [{ entries }] = await load();
  expect((await load())[0].entries).toBe(entries);
  await api.lorebooks.update.mutate({
    id: channel,
    version: 1,
    book: { entries: [{ id: "0", content: "New" }] },
  });
  expect((await load())[0].entries).toMatchObject([{ content: "New" }]);

  await api.lorebooks.detach.mutate({ id: channel, channelId: general.id });
  await api.lorebooks.delete.mutate({ id: server });
  await api.lorebooks.duplicate.mutate({ id: channel });
  expect(await names()).toEqual(["persona:local", "persona:own", "server:channel"]);
  await api.lorebooks.restore.mutate({ id: server });
  const list = await api.lorebooks.list.query({ spaceId: tavernId });
  expect(
    Object.fromEntries(list.map(({ name, attachments }) => [name, attachments.map((to) => to.name)])),
  ).toEqual({
    channel: ["Whole server"],
    "channel (copy)": [],
    local: ["Wren"],
    loose: [],
    moss: ["Moss"],
    server: ["Whole server"],
  });
});

test("an edit keeps what it leaves out, and a trial agrees with the run and changes nothing", async () => {
  const t = await startInProcess();
  const { lorebooks: books } = t.api;
  const mill = { id: "0", title: "Mill", keys: ["mill"], content: "The mill burned down.", cooldown: 4 };
  const asleep = Array.from({ length: 200 }, (_, n) => ({
    id: `z${n}`,
    keys: ["crowd"],
    content: "Zzz",
    enabled: false,
  }));
  const book = {
    name: "Valley",
    description: "Notes",
    entries: [{ ...mill, extra: { odd: [1] } }, ...asleep],
  };
  const { id } = await books.create.mutate({ spaceId: t.homeId, book });
  await books.attach.mutate({ id });

  const { entries } = await books.get.query({ id });
  await books.update.mutate({ id, version: 1, book: { entries } });
  const [stored] = await t.db.select().from(lorebooks).where(eq(lorebooks.id, id));
  expect([stored.description, stored.entries[0].extra]).toEqual(["Notes", { odd: [1] }]);
  await expect(books.update.mutate({ id, version: 1, book: { name: "Late" } })).rejects.toThrow(
    "Someone else changed Valley",
  );
  await expect(books.update.mutate({ id, version: 2, book: { entries: [mill, mill] } })).rejects.toThrow(
    "an id of its own",
  );

  const message = "The mill by the pond";
  const pond = { id: "1", keys: ["pond"], content: "Herons nest there." };
  expect(await books.try.query({ id, message, unsaved: [pond], removedIds: ["0"] })).toMatchObject([
    { title: "pond", fired: true },
  ]);
  const trial = await books.try.query({ id, message });
  expect(trial).toMatchObject([{ title: "Mill", fired: true }]);

  const chat = await t.api.chat.create.mutate({});
  async function turn(text) {
    const { runId } = await readReply(await t.send(chat.id, text)).end;
    return (await t.api.runs.inspect.query({ id: runId })).prompt.lore;
  }
  expect((await turn(message)).verdicts).toMatchObject([{ title: "Mill", fired: true }]);
  expect(t.model.lastRequest().prompt).toContain("The mill burned down.");
  const { verdicts, omitted } = await turn("A crowd at the mill");
  expect(t.model.lastRequest().prompt).not.toContain("The mill burned down.");
  expect(verdicts[0]).toMatchObject({
    fired: false,
    why: expect.stringContaining("on cooldown for 2 more messages"),
  });
  expect([verdicts.length, omitted]).toEqual([150, 51]);
});
