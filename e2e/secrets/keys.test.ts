import { expect, test } from "vitest";
import { modelCalls } from "../../db/schema/index.ts";
import { startFakeModel } from "../fakes/models/index.ts";
import { readReply, startInProcess } from "../support/in-process.ts";
import { scanDatabase } from "../support/scan-database.ts";

const [REVOKED, SPARE, SECOND, ADMINS] = [
  "sk-revoked-0123",
  "sk-spare-4567",
  "sk-second-8901",
  "sk-admins-2345",
];
const kind = "openai-compatible";

type Troupe = Awaited<ReturnType<typeof startInProcess>>;

async function expectHidden(t: Troupe, answers: unknown[]) {
  const keys = [REVOKED, SPARE, SECOND, ADMINS];
  const seen = JSON.stringify([answers, t.logged]);
  expect(keys.filter((key) => seen.includes(key))).toEqual([]);
  expect(await scanDatabase(t.db, keys)).toEqual([]);
}

test("a spare key takes over, is never shown, and is never sent to a new address", async () => {
  const t = await startInProcess({ model: { apiKey: SPARE }, config: { model: {} } });
  await using elsewhere = await startFakeModel({ format: "openai" });
  const provider = { name: "Local", kind, baseUrl: t.model.url };
  const { providerId: id } = await t.api.models.connect.mutate({
    provider: { ...provider, key: REVOKED, spareKeys: [SECOND, SPARE] },
    model: { name: t.model.modelId, contextWindow: 8192 },
  });
  const update = (version: number, fields: object) =>
    t.api.models.updateProvider.mutate({ id, version, provider: { ...provider, ...fields } });
  await update(1, { spareKeys: [1] });
  await update(2, { offered: true });
  const chat = await t.api.chat.create.mutate({});
  const talk = async () => readReply(await t.send(chat.id, "Hello")).end;
  const reply = await talk();
  expect(reply.text).toBe("Hello from the fake model.");
  const sent = t.model.requests.map(({ headers }) => headers.authorization);
  expect(sent).toEqual([`Bearer ${REVOKED}`, `Bearer ${SPARE}`]);

  const moved = { baseUrl: elsewhere.url, key: "another" };
  await expect(update(3, moved)).rejects.toThrow("never sent to a new address");
  await expect(update(3, { ...moved, spareKeys: [0] })).rejects.toThrow("never sent to a new address");
  await expect(update(3, { spareKeys: [1] })).rejects.toThrow("no longer saved");
  const list = await t.api.models.list.query();
  expect(list.providers[0].spareKeyCount).toBe(1);
  await expectHidden(t, [list, await t.api.runs.inspect.query({ id: reply.runId })]);

  // A variable moves the connection to a server that refuses whatever it is given.
  await using strict = await startFakeModel({ format: "openai", apiKey: "unknown" });
  await t.restart(() => Object.assign(t.config.model, { url: strict.url }));
  await talk();
  expect(strict.requests.map(({ headers }) => headers.authorization)).toEqual([undefined]);
  expect((await t.api.models.list.query()).providers[0].offered).toBe(false);
  await expect(update(3, { offered: true })).rejects.toThrow("have moved this connection");
});

test("a server's own key serves that server alone, and only at an address that the owner offers", async () => {
  const t = await startInProcess({ bot: true });
  await using proxy = await startFakeModel({ format: "openai", apiKey: ADMINS, models: ["theirs"] });
  const spaceId = t.tavernId;
  const admin = await t.signedInAs({ [spaceId]: "admin" });
  const provider = { name: "Ours", kind, baseUrl: proxy.url, key: ADMINS };
  const model = { name: "theirs", contextWindow: 8192 };
  const connect = (fields = {}) =>
    admin.api.models.connect.mutate({ spaceId, provider: { ...provider, ...fields }, model });
  const owners = { name: "Proxy", kind, baseUrl: proxy.url };
  const { providerId: offerId } = await t.api.models.connect.mutate({ provider: owners, model });
  const offer = (version: number, offered: boolean) =>
    t.api.models.updateProvider.mutate({ id: offerId, version, provider: { ...owners, offered } });

  const closed = "only with the providers in the list";
  await expect(connect()).rejects.toThrow(closed);
  await expect(admin.api.models.test.mutate({ ...provider, spaceId })).rejects.toThrow(closed);
  await offer(1, true);
  await expect(connect({ baseUrl: `${proxy.url}/../admin` })).rejects.toThrow(closed);
  await expect(connect({ key: "" })).rejects.toThrow("own key");
  expect(proxy.requests).toEqual([]);
  const { providerId: id, modelId } = await connect({ spareKeys: [SECOND] });
  await expect(
    admin.api.models.updateProvider.mutate({
      id,
      version: 1,
      provider: { ...provider, baseUrl: t.model.url },
    }),
  ).rejects.toThrow(closed);

  await t.api.models.allow.mutate({ spaceId, modelIds: [] });
  proxy.queue("On the house.");
  const ada = t.discord.addPerson("Ada");
  ada.mention(t.general, "Hello");
  expect(await t.general.waitForPosts(1)).toMatchObject([{ text: "On the house." }]);
  await t.settled(1);
  expect(await t.db.select().from(modelCalls)).toMatchObject([{ modelId, ownKey: true }]);

  for (const scope of [{}, { spaceId: t.homeId }]) {
    const offered = [await t.api.models.choices.query(scope), await t.api.models.list.query(scope)];
    expect(JSON.stringify(offered)).not.toContain(modelId);
    await expect(
      t.api.settings.update.mutate({ scope, set: { fallbackModelIds: [modelId] } }),
    ).rejects.toThrow("does not exist");
  }

  await offer(2, false);
  ada.mention(t.general, "Still there?");
  await t.settled(2);
  await expect(admin.api.models.try.mutate({ id: modelId })).rejects.toThrow("no longer lets servers");
  const runs = (await admin.api.runs.list.query({ spaceId })).items;
  expect(runs[0].state).toBe("failed");
  expect(JSON.stringify(await admin.api.runs.inspect.query({ id: runs[0].id }))).toContain(
    "no longer lets servers",
  );
  expect([proxy.requests.length, t.model.requests.length]).toEqual([1, 0]);

  const list = await admin.api.models.list.query({ spaceId });
  expect(list.providers).toMatchObject([{ id, barred: true, hasKey: true, spareKeyCount: 1 }]);
  expect(JSON.stringify(list)).not.toContain(t.model.url);
  await expectHidden(t, [list, await admin.api.runs.inspect.query({ id: runs[1].id })]);
});
