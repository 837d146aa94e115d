import { randomUUID } from "node:crypto";
import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, messages, people, runs, spaces } from "../../db/schema/index.ts";
import { startInProcess } from "../../e2e/support/in-process.ts";
import { scanDatabase } from "../../e2e/support/scan-database.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";
import { loadRunSetting } from "../runs/load-run-setting.ts";
import { eraseLeftSpaces } from "./erase-left-spaces.ts";

test("a direct message that moves takes nothing of its server along, and the owner can have an undated one erased", async () => {
  const t = await startTavern();
  const { ada, general, tavern, tavernId: spaceId } = t;
  const inn = t.discord.addServer("Inn");
  const plaza = inn.addChannel("plaza");
  const find = async (name: string) => (await t.api.spaces.list.query()).find((one) => one.name === name);
  await expect.poll(() => find("Inn")).toBeDefined();
  await t.api.spaces.decide.mutate({ spaceId: (await find("Inn")).id, status: "accepted" });
  const fact = { text: "The door opens with qqsesame", aboutId: null, personaId: null, pinned: true };
  await t.api.memories.add.mutate({ ...fact, spaceId, channelId: null });
  ada.mention(plaza, "The lantern is hidden in the qqcellar");
  await t.ran(1);
  ada.mention(general, "Hello");
  await t.ran(1);

  ada.dm("Good morning");
  const [{ id }] = await t.ran(1);
  expect(t.model.lastRequest().rawBody).toContain("qqsesame");
  ada.mention(plaza, "Hello");
  await t.ran(1);
  ada.dm("Good evening");
  await t.ran(1);
  expect(t.model.lastRequest().rawBody).not.toContain("qqsesame");
  // A reply that had waited for its turn or an approval would begin now.
  const [earlier] = await t.db.select().from(runs).where(eq(runs.id, id));
  expect((await loadRunSetting(t.troupe().services, earlier)).reach.spaceId).toBe(spaceId);

  await expect(t.api.spaces.erase.mutate({ spaceId })).rejects.toThrow("Remove the bot");
  tavern.remove();
  await expect.poll(() => find("Tavern")).toMatchObject({ left: true });
  // As an earlier version, or a change of bot, leaves it.
  const setDate = (eraseAt: Date | null) =>
    t.db.update(spaces).set({ eraseAt }).where(eq(spaces.id, spaceId));
  await setDate(null);
  await t.api.spaces.erase.mutate({ spaceId });
  await eraseLeftSpaces(t.troupe().services);
  expect((await find("Tavern")).eraseAt.getTime()).toBeGreaterThan(Date.now() + 29 * 86_400_000);

  await setDate(new Date(0));
  await eraseLeftSpaces(t.troupe().services);
  expect(await find("Tavern")).toBeUndefined();
  expect(await scanDatabase(t.db, ["qqsesame"])).toEqual([]);
  expect(await scanDatabase(t.db, ["qqcellar"])).toContain("public.memories: qqcellar");
});

test("a conversation of several batches goes whole, with the people who were known from it alone", async () => {
  const t = await startInProcess({ bot: true });
  const { db } = t;
  const [space] = await db
    .insert(spaces)
    .values({ name: "Inn", status: "accepted", platform: "discord", platformId: "404" })
    .returning();
  const [{ id: conversationId }] = await db
    .insert(conversations)
    .values({ spaceId: space.id, platform: "discord" })
    .returning();
  const speakers = await db
    .insert(people)
    .values([{ name: "Early" }, { name: "Late" }, { name: "Wary", memoryOff: true }])
    .returning();
  const ids = Array.from({ length: 450 }, () => randomUUID());
  await db.insert(messages).values(
    ids.map((id, position) => ({
      ...{ id, conversationId, position, parentId: ids[position - 1] },
      ...{ authorKind: "person" as const, authorName: "Somebody", content: "Hello" },
      personId: speakers[Math.floor(position / 150)].id,
    })),
  );
  await db
    .update(spaces)
    .set({ leftAt: new Date(0), eraseAt: new Date(0) })
    .where(eq(spaces.id, space.id));

  await eraseLeftSpaces(t.troupe().services);
  expect(await db.$count(messages)).toBe(0);
  expect(await db.$count(spaces, eq(spaces.id, space.id))).toBe(0);
  expect((await db.select().from(people).orderBy(people.name)).map(({ name }) => name)).toEqual([
    "Owner",
    "Wary",
  ]);
});
