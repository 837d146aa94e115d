import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, summaries } from "../../db/schema/index.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { chatOf, openChat } from "../../e2e/support/open-chat.ts";
import { save } from "../../e2e/support/start-facts.ts";

async function start() {
  const t = await startInProcess();
  await t.api.settings.update.mutate({ scope: {}, set: { runsPerMinute: 100 } });
  const persona = { name: "Mabel", greeting: "Hop in.", prompt: "Turn {{incvar::turn}} begins." };
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId: t.homeId, persona });
  const recallable = async (id: string, query: string) =>
    (await t.api.chat.recallable.query({ id, query })).memories.map(({ text }) => text);
  return { t, personaId, recallable, chat: await openChat(t, { personaId }) };
}

test("any reply is written again on a branch of its own, once, and nothing said meanwhile is lost", async () => {
  const { t, chat } = await start();
  const { api, model } = t;
  await chat.say("One", "First.");
  await chat.say("Two", "Second.");
  await expect(api.chat.regenerate.mutate(await chat.at("Hop in."))).rejects.toThrow("answers nothing");

  const first = await chat.at("First.");
  const held = model.hold();
  const { runId } = await api.chat.regenerate.mutate(first);
  expect(await api.chat.regenerate.mutate(first)).toEqual({ runId });
  await expect(api.chat.editMessage.mutate({ ...first, text: "No." })).rejects.toThrow("being written");
  const { prompt } = await held.requested;
  expect(prompt).toContain("Turn 1 begins.");
  expect(prompt).not.toMatch(/First\.|Second\./);
  model.queue("Noted.");
  const otherTab = readReply(await t.send(chat.id, "From another tab"));
  held.send("Again.");
  held.finish();
  await otherTab.end;
  await chat.idle();
  expect(await chat.texts()).toEqual(["Hop in.", "One", "Again.", "From another tab", "Noted."]);
  await expect(api.chat.regenerate.mutate(first)).rejects.toThrow("another version");

  await api.chat.pickBranch.mutate(first);
  const whole = ["Hop in.", "One", "First.", "Two", "Second."];
  expect(await chat.texts()).toEqual(whole);
  model.queue({ status: 400, message: "No." });
  await api.chat.regenerate.mutate(first);
  await chat.idle();
  const { notRedone, laterId } = await chat.get();
  expect(notRedone).not.toBeNull();
  await api.chat.pickBranch.mutate({ id: chat.id, messageId: laterId });
  expect(await chat.texts()).toEqual(whole);

  // A version that is deleted gives way to another, and leaves the arrows.
  model.queue("Later.");
  await api.chat.regenerate.mutate(await chat.at("Second."));
  await chat.idle();
  await api.chat.deleteMessage.mutate(await chat.at("Later."));
  expect((await chat.read()).at(-1)).toMatchObject({ content: "Second.", siblingIds: [expect.any(String)] });
});

test("an edit is answered anew with its files, and only the words that are shown are recalled", async () => {
  const { t, chat, personaId, recallable } = await start();
  const { api, model } = t;
  const elsewhere = await openChat(t, { personaId });
  const upload = await t.request(`/api/chats/${chat.id}/attachments?name=vet.txt`, {
    method: "POST",
    body: "The vaccination is due in March.",
  });
  const body = { conversationId: chat.id, text: "My dog is Rex", attachments: [(await upload.json()).id] };
  model.queue("Good boy.");
  await readReply(await t.request("/api/chat", { method: "POST", body: JSON.stringify(body) })).end;
  const rex = await chat.at("My dog is Rex");
  const held = model.hold();
  const overtaken = readReply(await t.send(chat.id, "He bites"));
  await held.requested;

  model.queue("Good cat.");
  await api.chat.editMessage.mutate({ ...rex, text: "My dog is Max" });
  await overtaken.end;
  await chat.idle();
  expect(await chat.texts()).toEqual(["Hop in.", "My dog is Max", "Good cat."]);
  expect(model.lastRequest().prompt).toMatch(/Turn 1 begins.*due in March/s);
  expect(model.lastRequest().prompt).not.toMatch(/Rex|bites/);
  expect((await chat.get()).title).toBe("My dog is Max");
  expect(await recallable(elsewhere.id, "my dog")).toEqual(["My dog is Max"]);

  const max = await chat.at("My dog is Max");
  await api.chat.pickBranch.mutate(rex);
  expect(await recallable(elsewhere.id, "my dog")).toEqual(["My dog is Rex"]);
  await api.chat.pickBranch.mutate(max);
  await api.chat.deleteMessage.mutate(rex);
  const [file] = (await chat.read())[1].files;
  expect(await (await t.request(`/api/attachments/${file.id}`)).text()).toContain("due in March");

  // A reply is corrected in place, with its variables, and the summary that told of the old words goes.
  await chat.say("Really?", "Really.");
  const cat = await chat.at("Good cat.");
  const [{ spaceId, personId }] = await t.db
    .select()
    .from(conversations)
    .where(eq(conversations.id, chat.id));
  await t.db.insert(summaries).values({
    ...{ spaceId, privateTo: personId, conversationId: chat.id, state: "ready", cause: "request" },
    ...{ messageId: cat.messageId, sourceMessageIds: [cat.messageId], text: "She took it for a cat." },
  });
  await api.settings.update.mutate({ scope: {}, set: { summaries: false } });
  await expect(api.chat.editMessage.mutate({ ...cat, text: " " })).rejects.toThrow("cannot be empty");
  await api.chat.editMessage.mutate({ ...cat, text: "Good dog." });
  expect(await chat.texts()).toEqual(["Hop in.", "My dog is Max", "Good dog.", "Really?", "Really."]);
  expect((await chat.read())[2]).toMatchObject({
    edited: true,
    siblingIds: [cat.messageId, expect.any(String)],
  });
  expect(JSON.stringify(await t.db.select().from(summaries))).not.toContain("took it for a cat");
  const prompt = await chat.say("And?", "That is all.");
  expect(prompt).toMatch(/Turn 3 begins.*Good dog\./s);
  expect(prompt).not.toContain("Good cat.");
});

test("a fact goes with the words that taught it, and can be learnt again from their edit", async () => {
  const { t, chat, recallable } = await start();
  const learn = (fact: string) => t.model.queue({ calls: [save(fact)] }, "Noted.");
  const edit = async (from: string, text: string) => {
    await t.api.chat.editMessage.mutate({ ...(await chat.at(from)), text });
    await chat.idle();
  };
  learn("Owner keeps bees");
  await chat.say("I keep bees");
  learn("Owner keeps bees");
  await edit("I keep bees", "I keep bees!");
  expect(await recallable(chat.id, "")).toEqual(["Owner keeps bees"]);
  t.model.queue("Well.");
  await edit("I keep bees!", "Do I keep bees?");
  expect(t.model.lastRequest().prompt).not.toContain("keeps bees");
  expect(await recallable(chat.id, "")).toEqual([]);
});

test("a chat is branched in place or into a new one, which knows its past and not the other's future", async () => {
  const { t, chat, recallable } = await start();
  const { api } = t;
  await chat.say("The treasure is on the island", "Aye.");
  await chat.say("The treasure sank later", "Alas.");
  const aye = await chat.at("Aye.");
  const [{ spaceId, personId }] = await t.db
    .select()
    .from(conversations)
    .where(eq(conversations.id, chat.id));
  await t.db.insert(summaries).values({
    ...{ spaceId, privateTo: personId, conversationId: chat.id, state: "ready", cause: "request" },
    ...{ messageId: aye.messageId, sourceMessageIds: [aye.messageId], text: "They spoke of gold." },
  });
  const summariesIn = async (id: string) =>
    (await t.db.select().from(summaries).where(eq(summaries.conversationId, id))).flatMap(
      ({ text }) => text ?? [],
    );

  const fork = chatOf(t, (await api.chat.fork.mutate(aye)).id);
  expect(await fork.texts()).toEqual(["Hop in.", "The treasure is on the island", "Aye."]);
  expect((await fork.get()).title).toBe("The treasure is on the island (branch)");
  expect(await recallable(fork.id, "treasure")).toEqual(["The treasure is on the island"]);
  expect(await summariesIn(fork.id)).toEqual(["They spoke of gold."]);
  const prompt = await fork.say("Where is the treasure?", "Ashore.");
  expect(prompt).toContain("Turn 2 begins.");
  expect(prompt).not.toContain("sank");

  await api.chat.branchFrom.mutate(aye);
  expect(await chat.say("Is the treasure safe?", "It is.")).not.toContain("sank");
  expect((await chat.read())[3].siblingIds).toHaveLength(2);

  await api.settings.update.mutate({ scope: {}, set: { summaries: false } });
  await api.chat.deleteMessage.mutate(await fork.at("Aye."));
  expect(await summariesIn(fork.id)).toEqual([]);
  expect(await summariesIn(chat.id)).toEqual(["They spoke of gold."]);
});
