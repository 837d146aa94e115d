import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { presets } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { loadActivePreset } from "./active-preset.ts";

test("a preset is edited, copied, deleted and restored without losing what its file held", async () => {
  const { api, db, homeId: spaceId } = await startInProcess();
  const { id, version } = await api.presets.create.mutate({ spaceId, name: " Plain " });
  await db.update(presets).set({ extra: { author: "Ada" } });
  const { name, preset } = await api.presets.get.query({ id });
  expect(name).toBe("Plain");

  const prompts = [{ id: "own", content: "Be brief.", extra: { colour: "red" } }, ...preset.prompts];
  const edit = { id, version, name: "Brief", preset: { ...preset, prompts } };
  await expect(
    api.presets.update.mutate({ ...edit, preset: { prompts: [{ id: "a" }, { id: "a" }] } }),
  ).rejects.toThrow(/same id/);
  await api.presets.update.mutate(edit);
  await expect(api.presets.update.mutate(edit)).rejects.toThrow(/Someone else changed Brief/);
  expect((await api.presets.countTokens.query({ spaceId, prompts })).get("own")).toBe(3);

  const copy = await api.presets.duplicate.mutate({ id });
  const [row] = await db.select().from(presets).where(eq(presets.id, copy.id));
  expect(row).toMatchObject({ name: "Brief (copy)", extra: { author: "Ada" }, body: edit.preset });

  await api.settings.update.mutate({ scope: { spaceId }, set: { presetId: id } });
  await api.presets.delete.mutate({ id });
  await expect(api.presets.get.query({ id })).rejects.toThrow(/does not exist/);
  expect(await api.presets.list.query({ spaceId })).toMatchObject([{ id: copy.id, uses: { server: false } }]);
  await api.presets.restore.mutate({ id });
  expect((await api.presets.get.query({ id })).uses.server).toBe(true);
});

test("a channel's choice beats the persona's, which beats the server's", async () => {
  const { api, db, homeId, tavernId: spaceId } = await startInProcess({ bot: true });
  const [{ id: channelId }] = await api.spaces.channels.query({ spaceId });
  const server = await api.presets.create.mutate({ spaceId, name: "server" });
  const channel = await api.presets.create.mutate({ spaceId, name: "channel" });
  const home = await api.presets.create.mutate({ spaceId: homeId, name: "persona" });
  const shared = { spaceId: homeId, presetId: home.id };
  const scope = { spaceId, channelId };
  const active = async (persona: typeof shared | null) =>
    loadActivePreset(db, await loadCascade(db, scope), persona);
  const names = async () => [(await active(null))?.name, (await active(shared))?.name];

  expect(await names()).toEqual([undefined, "persona"]);
  await api.settings.update.mutate({ scope: { spaceId }, set: { presetId: server.id } });
  expect(await names()).toEqual(["server", "persona"]);
  await api.settings.update.mutate({ scope, set: { presetId: "none" } });
  expect(await names()).toEqual([undefined, undefined]);
  await api.settings.update.mutate({ scope, set: { presetId: channel.id } });
  expect(await names()).toEqual(["channel", "channel"]);
  expect((await api.presets.get.query(channel)).uses).toEqual({
    server: false,
    channels: [{ id: channelId, name: "#general" }],
    personas: [],
  });

  await api.presets.delete.mutate(channel);
  expect(await names()).toEqual(["server", "persona"]);
  await api.presets.delete.mutate(home);
  expect(await names()).toEqual(["server", "server"]);

  await api.presets.update.mutate({ ...server, name: "server", preset: { prefill: "Well," } });
  expect((await active(null))?.preset.prefill).toBe("Well,");
  await expect(
    api.settings.update.mutate({ scope: { spaceId: homeId }, set: { presetId: server.id } }),
  ).rejects.toThrow(/does not exist/);
});
