import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { channels, memories } from "../../../db/schema/index.ts";
import { scanDatabase } from "../../../e2e/support/scan-database.ts";
import { signInFromDiscord } from "../../../e2e/support/sign-in-from-discord.ts";
import { startTavern } from "../../../e2e/support/start-tavern.ts";
import { purgeDeletedMemories } from "../moderation/purge-deleted.ts";

const QUESTION = "Where is the lantern hidden?";

test("a public channel is kept from a moderator or a member to whom it is closed, also once its memories are gone", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern, tavernId: spaceId } = t;
  const [mods, jailed] = [tavern.addRole("Mods"), tavern.addRole("Jailed")];
  const [gripes, hall] = ["gripes", "hall"].map((name) =>
    tavern.addChannel(name, { closedTo: name === "gripes" ? [mods, jailed] : [] }),
  );
  tavern.giveRole(bram, mods);
  await t.set({ moderatorRoles: [{ id: mods.id, name: "Mods" }] });
  async function heard(say: () => unknown) {
    say();
    const [{ id }] = await t.ran(1);
    return { id, words: t.model.lastRequest().rawBody.match(/qq\w+/g)?.toSorted() ?? [] };
  }
  await heard(() => ada.mention(gripes, "The lantern is hidden in the qqcellar"));
  const moderator = (await signInFromDiscord(t, bram)).api;
  const inspected = async (id: string) => JSON.stringify(await moderator.runs.inspect.query({ id }));
  expect((await moderator.memories.list.query({ spaceId })).items).toEqual([]);
  expect((await moderator.runs.list.query({})).items).toEqual([]);

  // No message of hers tells of the new role.
  expect((await heard(() => ada.dm(QUESTION))).words).toEqual(["qqcellar"]);
  tavern.giveRole(ada, jailed);
  expect((await heard(() => ada.dm(QUESTION))).words).toEqual([]);

  const [{ id: channelId }] = await t.db.select().from(channels).where(eq(channels.name, "hall"));
  const write = (text: string) =>
    t.api.memories.add.mutate({ spaceId, channelId, text, aboutId: null, personaId: null, pinned: true });
  const purged = await write("The door opens with qqsesame");
  await write("Rats live behind the qqbarrel");
  const first = await heard(() => bram.mention(general, "Hello"));
  expect(first.words).toEqual(["qqbarrel", "qqsesame"]);
  await t.db
    .update(memories)
    .set({ status: "deleted", changedAt: new Date(0) })
    .where(eq(memories.id, purged.id));
  await purgeDeletedMemories(t.troupe().services);
  expect(await scanDatabase(t.db, ["qqsesame"])).toEqual([]);

  await heard(() => bram.mention(general, "Hello again"));
  hall.remove();
  await expect.poll(() => scanDatabase(t.db, ["qqbarrel"])).toEqual([]);

  const second = await heard(() => bram.mention(general, QUESTION));
  expect(second.words).toEqual(["qqcellar"]);
  expect(await inspected(second.id)).not.toContain("qqcellar");
  // As the journal's retention does.
  await t.db.delete(memories);
  expect(await inspected(second.id)).not.toContain("qqcellar");
});
