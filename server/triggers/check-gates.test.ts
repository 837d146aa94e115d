import { sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { runs } from "../../db/schema/index.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";

const listing = (roles, people = []) => ({
  roles: roles.map(({ id, name }) => ({ id, name })),
  people: people.map(({ id, username }) => ({ id, name: username })),
});

test("lists and cooldowns hold in channels, their threads and direct messages", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern } = t;
  let refusals = 0;
  const refusal = async () => (await t.silences(++refusals)).at(-1);
  const [muted, regulars] = ["Muted", "Regulars"].map((name) => tavern.addRole(name));
  tavern.giveRole(bram, muted);
  const stories = tavern.addCategory("Stories");
  const forum = tavern.addForum("ideas", { parent: stories });
  const post = forum.addThread("A heist");

  await t.set({ deny: listing([muted]) });
  await t.set({ allow: listing([regulars], [bram]), deny: listing([]) }, "ideas");
  bram.mention(post, "Me?");
  expect(await refusal()).toContain("never answered here");
  bram.dm("In private, then");
  expect(await refusal()).toContain("never answered here");
  ada.mention(post, "Me?");
  expect(await refusal()).toContain("Only listed roles");
  tavern.giveRole(ada, regulars);
  tavern.takeRole(bram, muted);
  ada.mention(post, "Now?");
  bram.dm("And now?");
  await t.ran(2);

  await t.set({ enabled: true }, "Stories");
  await t.set({ enabled: false }, "ideas");
  ada.mention(post, "Still?");
  expect(await refusal()).toBe("Replies are turned off here.");
  await t.set({ enabled: false }, "Stories");
  await t.set({ enabled: true }, "ideas");
  ada.mention(post, "Again?");
  await t.ran(1);

  await t.set({ personCooldown: 600 }, "general");
  t.model.queue({ status: 400, message: "A failure starts no cooldown" });
  for (const text of ["One", "Two"]) {
    ada.mention(general, text);
    await t.ran(1);
  }
  await refusal();
  ada.mention(general.addThread("Aside"), "Three");
  expect(await refusal()).toContain("their cooldown");
  bram.mention(general, "Mine");
  ada.mention(post, "Elsewhere");
  await t.ran(2);

  await t.set({ personCooldown: 0, channelCooldown: 600 }, "general");
  t.discord.addPerson("Cy").mention(general, "My first");
  expect(await refusal()).toContain("the channel's cooldown");
  await t.db.update(runs).set({ createdAt: sql`now() - interval '601 seconds'` });
  ada.mention(general, "Later");
  expect(await t.ran(1)).toMatchObject([{ state: "done" }]);
});
