import { randomUUID } from "node:crypto";
import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

async function startWithChannel() {
  const t = await startInProcess({ bot: true });
  const [{ id: channelId }] = await t.api.spaces.channels.query({ spaceId: t.tavernId });
  const update = (scope, set, more) => t.api.settings.update.mutate({ scope, set, ...more });
  return { t, update, server: { spaceId: t.tavernId }, channel: { spaceId: t.tavernId, channelId } };
}

test("the narrowest value wins, and a form learns where the rest come from", async () => {
  const { t, update, server, channel } = await startWithChannel();
  await update({}, { historySize: 10, timeZone: "Asia/Tokyo" });
  await update(server, { historySize: 20 });
  await update(channel, { historySize: 30 });
  expect(await t.api.settings.get.query(channel)).toMatchObject({
    own: { historySize: 30 },
    inherited: {
      values: { historySize: 20, timeZone: "Asia/Tokyo", promptRetentionDays: 14 },
      from: { historySize: "the server Tavern", timeZone: "the installation" },
    },
  });
  await update(channel, {}, { unset: ["historySize"] });
  expect((await t.api.settings.get.query(channel)).own).toEqual({});
});

test("a stale form, a bad value and another server's things are refused", async () => {
  const { t, update, server, channel } = await startWithChannel();
  await update(server, { historySize: 20 }, { version: 0 });
  await expect(update(server, { historySize: 30 }, { version: 0 })).rejects.toThrow("Someone else changed");
  await expect(update(server, { timeZone: "Mars/Olympus" })).rejects.toThrow("Pick a time zone");
  await expect(update(channel, { timeZone: "UTC" })).rejects.toThrow("can be set only for");
  await expect(update(server, { modelId: randomUUID() })).rejects.toThrow("does not exist");
  await expect(update({ ...channel, spaceId: t.homeId }, { enabled: false })).rejects.toThrow(
    "does not exist",
  );
  await expect(t.api.personas.create.mutate({ ...server, persona: { name: "\u200b" } })).rejects.toThrow(
    "a name",
  );
  const unshared = await t.api.personas.create.mutate({ spaceId: t.homeId, persona: { name: "Mine" } });
  await expect(update(server, { personaId: unshared.id })).rejects.toThrow("does not exist");
  expect((await t.api.settings.get.query(server)).own).toEqual({ historySize: 20 });
});

test("a deleted persona gives way to the inherited one, and comes back with undo", async () => {
  const { t, update, server } = await startWithChannel();
  const bard = await t.api.personas.create.mutate({ ...server, persona: { name: "Bard" } });
  const answering = async () => (await t.api.personas.list.query(server)).find(({ isDefault }) => isDefault);
  await update(server, { personaId: bard.id });
  await t.api.personas.delete.mutate(bard);
  const wren = await answering();
  expect(wren.name).toBe("Wren");
  await expect(t.api.personas.delete.mutate(wren)).rejects.toThrow("Pick another default");
  await t.api.personas.restore.mutate(bard);
  expect((await answering()).name).toBe("Bard");
});
