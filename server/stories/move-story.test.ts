import { expect, test } from "vitest";
import { pacedParts } from "../../e2e/support/paced-parts.ts";
import { isSummary, startStory } from "../../e2e/support/start-story.ts";
import { shown } from "../../e2e/support/start-tavern.ts";

const PASS = { calls: [{ name: "complete_level", input: {} }] };
// Long enough that neither falls due by itself on a slow machine.
const PARTS = [`Well${", well".repeat(30)}.`, `Mind the step${", and the next".repeat(15)}.`];
const REPLY = JSON.stringify({ innerMonologue: "At last.", mood: "glad", reply: PARTS.join(" ") });

async function startPaced() {
  const t = await startStory();
  const persona = { ...t.persona, pacing: { enabled: true, scale: 3 }, structure: { enabled: true } };
  await t.api.personas.update.mutate({ id: t.personaId, version: 1, persona });
  return { ...t, ...pacedParts(t.db) };
}

test("a paced reply ends its level with its last part, and not at all after a reset", async () => {
  const t = await startPaced();
  t.ada.mention(t.general, "Morning.");
  await t.ran(1);
  await t.set({ personaId: t.personaId, showThoughts: true });
  await t.discord.waitForCommands();
  t.model.queue(PASS, REPLY);
  const direct = t.ada.dm("Sesame").channel;
  await t.release(0);
  await t.ada.run(direct, "reset").waitForAnswer("begins again");
  await t.ran(1);
  await t.ada.run(direct, "story").waitForAnswer("Level 1 of 3");

  await t.arrive();
  const before = shown(direct).length;
  t.model.queue(PASS, REPLY);
  t.ada.dm("Open sesame");
  await t.release(0, 1);
  await t.ran(1);
  await t.arrive();
  await t.summarised();
  expect(shown(direct).slice(before)).toEqual([
    ...PARTS.map((part) => `bot: ${part}`),
    "bot: Level 1 is complete.",
    expect.stringContaining("Briefing two for Ada"),
  ]);
  expect(t.model.requests.find(isSummary)?.prompt).toContain(PARTS[1]);
});

test("what interrupts that reply is answered in the next level, and a room's next story starts from its first", async () => {
  const t = await startPaced();
  const { spaceId, personaId } = t;
  const { id } = await t.api.chat.create.mutate({ spaceId, personaId });
  const read = async () => (await t.api.chat.get.query({ id })).messages;
  const story = () => t.api.stories.get.query({ id });
  t.model.defaultReply = PARTS[0];
  t.model.queue(PASS, REPLY);
  await t.send(id, "Open sesame");
  await t.release(0);
  expect(await story()).toMatchObject({ level: 1 });
  await t.send(id, "Thanks");
  await t.release(0);
  await t.ran(2);
  expect(t.asked().prompt).toContain("SECRET-two");
  const played = await read();
  expect(played.map(({ level }) => level)).toEqual([1, 1, 1, 2, 2]);

  const levels = ["Bridge", "Ford"].map((title) => ({ title, briefing: title, goal: title }));
  const persona = { name: "Troll", storyline: { title: "Tolls", levels } };
  const troll = await t.api.personas.create.mutate({ spaceId, persona });
  await t.api.chat.addPersona.mutate({ id, personaId: troll.id });
  await t.api.chat.removePersona.mutate({ id, personaId });
  expect(await story()).toBeNull();
  await t.send(id, "Hello");
  await t.ran(1);
  await t.api.chat.branchFrom.mutate({ id, messageId: played[4].id });
  expect(await story()).toMatchObject({ title: "Tolls", level: 1 });
});
