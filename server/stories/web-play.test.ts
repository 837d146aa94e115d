import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { memories, messages, summaries } from "../../db/schema/index.ts";
import { readReply } from "../../e2e/support/in-process.ts";
import { startStory } from "../../e2e/support/start-story.ts";

async function startPlaying() {
  const t = await startStory();
  const player = await t.signedInAs({ [t.spaceId]: "member" });
  const { id } = await player.api.chat.create.mutate({ spaceId: t.spaceId, personaId: t.personaId });
  await t.arrive();
  async function say(text: string, lane?: string) {
    const body = JSON.stringify({ conversationId: id, text, lane });
    return readReply(await player.request("/api/chat", { method: "POST", body })).end;
  }
  const read = async (lane?: "system") => (await player.api.chat.get.query({ id, lane })).messages;
  const texts = async (lane?: "system") => (await read(lane)).map(({ content }) => content);
  return { t, player, id, say, read, texts, story: () => player.api.stories.get.query({ id }) };
}

test("a level ends when its reply is delivered, carries over as a summary, and a swipe sees its own", async () => {
  const { t, player, id, say, read, texts, story } = await startPlaying();
  expect(await story()).toMatchObject({ level: 1, briefing: "Briefing one for Guest", guideName: "Owl" });
  expect(await texts("system")).toEqual(["**Level 1 of 3: Title one**\n\nBriefing one for Guest"]);

  t.model.queue({ calls: Array(2).fill({ name: "complete_level", input: {} }) });
  const [closing, summary] = [t.model.hold(), t.model.hold()];
  const replied = say("Open sesame");
  const { prompt } = await closing.requested;
  expect(prompt).toMatch(/SECRET-one[\s\S]*GOAL-one/);
  expect(prompt).not.toMatch(/-two|-three|HINT/);
  expect(await story()).toMatchObject({ level: 1 });
  closing.send("You may pass.");
  closing.finish();
  await replied;
  expect(await story()).toMatchObject({
    level: 2,
    briefing: null,
    levelTitles: ["Title one", "Title two", ""],
  });
  expect((await texts("system")).join()).not.toContain("Briefing two");
  await t.arrive();
  expect((await texts("system")).slice(1)).toEqual([
    "Level 1 is complete.",
    expect.stringContaining("Briefing two"),
  ]);

  // No reply waits for the summary, and until it exists the level is there word for word.
  await summary.requested;
  await say("And now?");
  expect(t.asked().prompt).toMatch(/SECRET-two[\s\S]*Open sesame/);
  expect(t.asked().prompt).not.toContain("SECRET-one");
  summary.send("They passed a gate.");
  summary.finish();
  await t.summarised();
  await say("Well?");
  expect(t.asked().prompt).toMatch(/They passed a gate[\s\S]*And now\?/);
  expect(t.asked().prompt).not.toContain("Open sesame");
  expect((await read()).map(({ level }) => level)).toEqual([1, 1, 1, 2, 2, 2, 2]);

  t.willPass();
  await say("Sesame again");
  await t.summarised();
  const passed = (await read()).at(-1)?.id ?? "";
  await player.api.chat.command.mutate({ id, name: "retry" });
  await t.settled(5);
  expect(t.asked().prompt).toContain("SECRET-two");
  expect(await story()).toMatchObject({ level: 2, briefing: "Briefing two for Guest" });
  await t.arrive();
  expect((await texts("system")).join()).not.toContain("Briefing three");
  await player.api.chat.pickBranch.mutate({ id, messageId: passed });
  expect(await story()).toMatchObject({ level: 3 });

  t.willPass();
  await say("Sesame at last");
  await t.arrive();
  expect(await story()).toMatchObject({ level: 0, briefing: "Well done." });
  await say("Thanks");
  expect(t.asked().prompt).toContain("played to its end");
  expect(JSON.stringify(t.asked().body)).not.toContain("complete_level");
  expect(await t.db.$count(summaries)).toBe(2);
});

test("the guide has a history of its own, and the player can read no secret anywhere", async () => {
  const { t, player, id, say, texts, story } = await startPlaying();
  await t.set({ showThoughts: true });
  t.model.queue({ reasoning: "I must hide SECRET-one.", text: "No." }, "Look up.");
  const played = await say("Is it a cat?");
  const hinted = await say("Help me", "system");
  expect(hinted.text).toBe("Look up.");
  expect(t.asked().prompt).toMatch(/You are Owl[\s\S]*HINT-one about Sphinx[\s\S]*Guest: Is it a cat\?/);
  expect(t.asked().prompt).not.toMatch(/SECRET|GOAL/);
  expect(t.asked().body).not.toHaveProperty("tools");
  expect(await texts()).toEqual(["Halt.", "Is it a cat?", "No."]);
  expect((await texts("system")).slice(1)).toEqual(["Help me", "Look up."]);
  const [asked] = await t.db.select().from(messages).where(eq(messages.content, "Help me"));
  expect(asked).toMatchObject({ lane: "system", level: 1 });
  expect(await t.db.select({ text: memories.text }).from(memories)).toEqual([{ text: "Is it a cat?" }]);

  const draft = await player.api.chat.command.mutate({ id, name: "impersonate" });
  expect(t.asked().prompt).not.toMatch(/Help me|SECRET/);
  const runs = [played, hinted, draft].map(({ runId }) => ({ id: runId ?? "" }));
  const seen = JSON.stringify([
    await Promise.all(runs.map((run) => player.api.runs.inspect.query(run))),
    await player.api.chat.get.query({ id }),
    await player.api.personas.list.query({ spaceId: t.spaceId }),
    await story(),
    await (await player.request("/api/privacy/export")).text(),
  ]);
  expect(seen).toContain("it would give the story away");
  expect(seen).not.toMatch(/SECRET|GOAL|HINT|Title two|Briefing two/);
  expect(JSON.stringify(await t.api.runs.inspect.query(runs[0]))).toContain("GOAL-one");

  await t.api.stories.setLevel.mutate({ id, to: 2 });
  await say("And here?", "system");
  expect(t.asked().prompt).toMatch(/must not tell them: GOAL-two/);
  await expect(player.api.stories.setLevel.mutate({ id, to: "next" })).rejects.toThrow("Only staff can skip");
  await player.api.stories.setLevel.mutate({ id, to: "back" });
  expect(await story()).toMatchObject({ level: 1 });

  await t.api.personas.delete.mutate({ id: t.guideId });
  const body = JSON.stringify({ conversationId: id, text: "Owl?", lane: "system" });
  expect(await (await player.request("/api/chat", { method: "POST", body })).text()).toContain(
    "No story with a guide",
  );

  expect(await player.api.chat.list.query({})).toHaveLength(1);
  const laneId = (await story())?.systemLaneId ?? "";
  await player.api.chat.delete.mutate({ id });
  await expect(player.api.chat.get.query({ id: laneId })).rejects.toThrow();
  await player.api.chat.restore.mutate({ id });
  expect(await texts("system")).toContain("Look up.");
});

test("a story is part of its persona, and may be edited or removed in mid-play", async () => {
  const { t, id, say, story } = await startPlaying();
  const { personaId, spaceId, persona } = t;
  const stored = async (id: string) => (await t.api.personas.get.query({ id })).storyline;
  const save = (version: number, changes: object) =>
    t.api.personas.update.mutate({ id: personaId, version, persona: { name: "Sphinx", ...changes } });
  await t.api.stories.setLevel.mutate({ id, to: 3 });
  await expect(t.api.stories.setLevel.mutate({ id, to: 4 })).rejects.toThrow("last level is 3");
  const preview = await t.api.runs.preview.query({ scope: { spaceId }, personaId, level: 2 });
  expect(preview.blocks.find(({ tag }) => tag === "STORY_LEVEL")?.text).toContain("SECRET-two");

  await save(1, {});
  expect(await stored((await t.api.personas.duplicate.mutate({ id: personaId, spaceId })).id)).toEqual(
    persona.storyline,
  );
  const card = await (await t.request(`/api/personas/${personaId}/export?format=json`)).text();
  expect(card).not.toContain(t.guideId);
  await t.request(`/api/spaces/${t.homeId}/imports?name=sphinx.json`, { method: "POST", body: card });
  const [imported] = await t.api.personas.list.query({ spaceId: t.homeId, search: "Sphinx" });
  expect(await stored(imported.id)).toEqual({ ...persona.storyline, guideId: null });
  await expect(save(2, { storyline: { ...persona.storyline, guideId: imported.id } })).rejects.toThrow(
    "guide",
  );
  await expect(save(2, { storyline: { ...persona.storyline, levels: [] } })).rejects.toThrow(
    "at least one level",
  );

  await save(2, { storyline: { ...persona.storyline, levels: persona.storyline.levels.slice(0, 2) } });
  await say("Where am I?");
  expect(t.asked().prompt).toContain("level 2 of 2");
  await save(3, { storyline: null });
  expect(await story()).toBeNull();
  await say("And now?");
  expect(JSON.stringify(t.asked().body)).not.toMatch(/SECRET|complete_level/);
  await t.api.personas.restoreVersion.mutate({ id: personaId, version: 4, from: 1 });
  expect(await story()).toMatchObject({ level: 3 });
});
