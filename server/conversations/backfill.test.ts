import { asc, isNotNull } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, memberships, messages } from "../../db/schema/index.ts";
import { startTavern } from "../../e2e/support/start-tavern.ts";

test("a new session gives the bot's old messages to their personas, and trusts no old presence", async () => {
  const t = await startTavern();
  const { ada, bram, general, tavern, discord } = t;
  const clydeId = await t.addPersona("Clyde", ["clyde"]);
  const bardId = await t.addPersona("Bard", ["bard"]);
  const present = async () =>
    (await t.db.select().from(memberships).where(isNotNull(memberships.presence))).map(
      ({ presence }) => presence,
    );
  async function say(text, reply) {
    t.model.queue(reply);
    ada.say(general, text);
    await t.ran(1);
  }

  await say("Clyde?", "By webhook");
  await say("@Wren?", "As the bot");
  general.webhooks[0].remove();
  general.update({ botLacks: ["manageWebhooks"] });
  await say("Bard?", "With a label");
  await discord.waitForCommands();
  await ada.run(general, "ask", { message: "By command" }).waitForAnswer();
  await t.ran(1);

  await t.restart(async () => {
    await t.db.delete(conversations);
    discord.intents.presences = true;
  });
  await discord.waitForConnection(2);
  for (let n = 0; n < 200; n++) tavern.setPresence(ada, "idle", `Level ${n}`);
  tavern.setPresence(bram, "online", "Unknown to Troupe");
  await expect.poll(present).toEqual([expect.stringContaining("Level 199")]);
  ada.reply(general.posts[0], "Remember?");
  await t.settled(1);
  expect(t.model.lastRequest().prompt).toMatch(/Ada shows ".*Level 199"/);
  expect(t.model.lastRequest().prompt).toContain('(replying to Clyde, "By webhook"): Remember?');
  const log = await t.db.select().from(messages).orderBy(asc(messages.position));
  const reply = { content: t.model.defaultReply };
  expect(log.filter(({ authorKind }) => authorKind === "persona")).toMatchObject([
    { content: "By webhook", personaId: clydeId, authorName: "Clyde" },
    { content: "As the bot", authorName: "Wren" },
    { content: "With a label", personaId: bardId },
    { ...reply, authorName: "Wren" },
    { ...reply, personaId: clydeId },
  ]);

  await t.restart(() => Object.assign(discord.intents, { presences: false }));
  await expect.poll(present).toEqual([]);
  expect(t.logged).toEqual([]);
});
