import { asc, sql } from "drizzle-orm";
import { expect, test } from "vitest";
import { messages, outbox } from "../../../db/schema/index.ts";
import { readReply } from "../../../e2e/support/in-process.ts";
import { pacedParts } from "../../../e2e/support/paced-parts.ts";
import { shown, startTavern } from "../../../e2e/support/start-tavern.ts";

const PARTS = [
  "Oh, the market was packed today!",
  "I got the last of the plums.",
  "Ask Moss about the pears.",
];
const REPLY = PARTS.join(" ");
const SLOW = { enabled: true, scale: 3 };

async function startPaced() {
  const t = await startTavern();
  const persona = { name: "Ivy", prompt: "You are Ivy.", triggerWords: ["ivy"], pacing: SLOW };
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId: t.tavernId, persona });
  return {
    ...t,
    personaId,
    ...pacedParts(t.db),
    log: async () =>
      (await t.db.select().from(messages).orderBy(asc(messages.position))).map(({ content }) => content),
  };
}

test("on Discord a reply comes in parts, with its sticker last, and only then calls another persona", async () => {
  const t = await startPaced();
  await t.set({ personaId: t.personaId, liveReplies: true, chainCap: 1 });
  await t.addPersona("Moss", ["moss"]);
  t.tavern.addSticker("Wave");
  await expect
    .poll(async () => JSON.stringify(await t.api.expressions.list.query({ spaceId: t.tavernId })))
    .toContain("Wave");
  t.model.queue(
    { calls: [{ name: "select_sticker_for_response", input: { sticker_name: "Wave" } }] },
    REPLY,
    "Pears!",
  );

  t.ada.mention(t.general, "How was the market?");
  await t.planned();
  expect(t.general.posts).toEqual([]);
  await t.release(0);
  expect((await t.log()).at(-1)).toBe(PARTS[0]);
  await expect.poll(() => t.discord.typing.some(({ at }) => at >= t.general.posts[0].sentAt)).toBe(true);
  await t.restart(() => t.db.update(outbox).set({ deliverAt: sql`now()` }));
  await t.release(2);
  await t.ran(2);

  expect(shown(t.general)).toEqual([...PARTS.map((part) => `bot: ${part}`), "bot: ", "Moss: Pears!"]);
  expect(t.general.posts[3].sticker).toBe("Wave");
  expect((await t.log()).slice(1)).toEqual([REPLY, "Pears!"]);
});

test("a follow-up has the rest reconsidered, and /retry, /stop, /reset and a deletion treat the parts as one reply", async () => {
  const t = await startPaced();
  t.model.queue(REPLY, { calls: [{ name: "roll_dice", input: {} }] }, "No plums, then.\n\nPears?");
  t.ada.say(t.general, "Ivy, how was the market?");
  await t.release(0);
  t.ada.say(t.general, "I hate plums");
  await t.release(0, 1);
  await t.ran(2);
  expect(shown(t.general)).toEqual([`Ivy: ${PARTS[0]}`, "Ivy: No plums, then.", "Ivy: Pears?"]);
  expect((await t.log()).slice(1)).toEqual([PARTS[0], "I hate plums", "No plums, then.\n\nPears?"]);
  const request = t.model.lastRequest();
  expect(request.messages.find(({ role }) => role === "assistant").text).toBe(PARTS[0]);
  expect(request.prompt).toContain(`> ${PARTS[1]} ${PARTS[2]}`);

  t.model.queue("Apples it is.");
  t.ada.run(t.general, "retry");
  await t.ran(1);
  expect(shown(t.general).slice(1)).toEqual(["Ivy: Apples it is."]);

  t.model.queue(REPLY);
  t.ada.say(t.general, "Ivy, again?");
  await t.release(0);
  expect(t.model.lastRequest().prompt).not.toContain(PARTS[1]);
  await t.ada.run(t.general, "stop").waitForAnswer("What was already written stays");
  await t.ran(1);
  expect(shown(t.general).slice(2)).toEqual([`Ivy: ${PARTS[0]}`]);

  t.model.queue("The secret is in the cellar.\n\nBehind the casks.");
  t.ada.say(t.general, "Ivy, a secret?");
  await t.release(0);
  t.general.posts.at(-1).remove();
  await t.ran(1);
  expect(shown(t.general)).toHaveLength(3);
  expect(JSON.stringify([await t.log(), await t.db.select().from(outbox)])).not.toMatch(/cellar|casks/);

  t.model.queue(REPLY);
  await t.set({ personaId: t.personaId });
  t.ada.dm("And now?");
  await t.release(0);
  await t.ada.run(t.ada.dmChannel, "reset").waitForAnswer("afresh");
  await t.ran(1);
  expect(shown(t.ada.dmChannel).join()).not.toContain("plums");
});

test("the web chat gets no word before its time, and keeps the order in which things were said", async () => {
  const t = await startPaced();
  const chat = await t.api.chat.create.mutate({ spaceId: t.tavernId, personaId: t.personaId });
  const read = async () => (await t.api.chat.get.query({ id: chat.id })).messages;
  t.model.queue(REPLY, "Never mind.");
  const stream = readReply(await t.send(chat.id, "How was the market?"));
  await t.planned();
  expect(JSON.stringify(await t.api.chat.get.query({ id: chat.id }))).not.toContain("packed");
  await t.release(0, 1);
  await stream.until(`${PARTS[0]} ${PARTS[1]} `);
  expect((await read())[1].parts.map((part) => part.trim())).toEqual(PARTS.slice(0, 2));

  await t.send(chat.id, "Wait");
  expect((await stream.end).text).not.toContain("pears");
  await t.planned();
  await t.api.chat.stop.mutate({ id: chat.id });
  await t.ran(2);
  expect((await read()).map(({ content }) => content)).toEqual([
    "How was the market?",
    `${PARTS[0]} ${PARTS[1]}`,
    "Wait",
  ]);

  // What was left unsent on one branch is not taken up on another.
  t.model.queue(REPLY, { status: 400 }, `Dry${", so dry".repeat(25)}.`);
  await t.send(chat.id, "And the weather?");
  await t.release(0);
  await t.send(chat.id, "Well?");
  await t.ran(2);
  await t.api.chat.editMessage.mutate({ id: chat.id, messageId: (await read())[3].id, text: "Rain?" });
  await t.release(0);
  await t.ran(1);
  expect(t.model.lastRequest().prompt).not.toContain(PARTS[2]);

  const { version } = await t.api.personas.get.query({ id: t.personaId });
  await t.api.personas.update.mutate({ id: t.personaId, version, persona: { name: "Ivy" } });
  const card = await t.request(`/api/personas/${t.personaId}/export?format=json`);
  const imported = await t.request(`/api/spaces/${t.homeId}/imports?name=ivy.json`, {
    method: "POST",
    body: await card.text(),
  });
  expect((await t.api.personas.get.query({ id: (await imported.json()).id })).pacing).toEqual(SLOW);
});
