import { eq } from "drizzle-orm";
import { expect, test } from "vitest";
import { conversations, messages, presets } from "../../db/schema/index.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { SCRIPT_TAG } from "./script-markup.ts";

async function startChat(t, persona) {
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId: t.homeId, persona });
  const { id } = await t.api.chat.create.mutate({ personaId });
  const read = async () => (await t.api.chat.get.query({ id })).messages;
  return {
    id,
    read,
    texts: async () => (await read()).map(({ content }) => content),
    pick: (messageId) => t.api.chat.pickBranch.mutate({ id, messageId }),
    say: async (text) => readReply(await t.send(id, text)).end,
  };
}

test("greetings are swipes, and each keeps its variables and what followed it", async () => {
  const t = await startInProcess();
  const chat = await startChat(t, {
    name: "Mabel",
    prompt: "The sky is {{getvar::sky}}.",
    card: {
      nickname: "May",
      alternateGreetings: [
        "{{setvar::sky::grey}}{{char}} waves.",
        " ",
        "{{setvar::sky::red}}Ahoy, {{user}}.",
      ],
      regexScripts: [{ find: "Ahoy", replace: "Evening", placements: ["persona"] }],
    },
  });
  const [{ siblingIds }] = await chat.read();
  const [grey, red] = siblingIds;
  expect(siblingIds).toHaveLength(2);
  t.model.queue("Rain.");
  await chat.say("Weather?");
  expect(t.model.lastRequest().prompt).toContain("The sky is grey.");

  await chat.pick(red);
  expect(await chat.texts()).toEqual(["Evening, Owner."]);
  const held = t.model.hold();
  const reply = chat.say("And now?");
  const request = await held.requested;
  expect(request.prompt).toContain("The sky is red.");
  expect(request.prompt).not.toContain("Rain.");
  await expect(chat.pick(grey)).rejects.toThrow("A reply is being written");
  held.send("Sun.");
  held.finish();
  await reply;

  await chat.pick(grey);
  expect(await chat.texts()).toEqual(["May waves.", "Weather?", "Rain."]);

  // A swipe deeper down, as an import brings it, is remembered through a change of greeting.
  const [, asked, rain] = await chat.read();
  const swipe = { conversationId: chat.id, parentId: asked.id, position: 2, authorName: "Mabel" };
  await t.db.insert(messages).values({ ...swipe, authorKind: "persona", content: "Hail." });
  await chat.pick((await chat.read())[2].siblingIds[1]);
  expect((await chat.texts())[2]).toBe("Hail.");
  await chat.pick(rain.id);
  await chat.pick(red);
  expect(await chat.texts()).toEqual(["Evening, Owner.", "And now?", "Sun."]);
  await chat.pick(grey);
  expect((await chat.texts())[2]).toBe("Rain.");

  const other = await t.api.chat.create.mutate({});
  await expect(t.api.chat.pickBranch.mutate({ ...other, messageId: red })).rejects.toThrow("That message");
});

test("display scripts change what is shown and not what is stored, and imported rows keep their kind", async () => {
  const t = await startInProcess();
  const display = { placements: ["persona"], displayOnly: true };
  const body = { regexScripts: [{ ...display, find: "/calm/g", replace: "serene", maxDepth: 0 }] };
  const [preset] = await t.db.insert(presets).values({ spaceId: t.homeId, name: "Soft", body }).returning();
  const chat = await startChat(t, {
    name: "Mabel",
    greeting: `<mood>calm</mood> <i>${SCRIPT_TAG}u>`,
    presetId: preset.id,
    card: {
      regexScripts: [
        { ...display, find: "/<mood>(?<mood>.*)<\\/mood>/", replace: "<b>{{char}}: $<mood></b>" },
      ],
    },
  });
  const [greeting] = await chat.read();
  expect(greeting.content).toContain("<mood>calm</mood>");
  expect(greeting.shown).toBe(`${SCRIPT_TAG}b>Mabel: serene${SCRIPT_TAG}/b> <i>u>`);

  let parentId = greeting.id;
  for (const [index, row] of [
    { authorKind: "system", authorName: "Narrator", content: "Night falls." },
    { authorKind: "person", authorName: "Ada", content: "<mood>calm</mood>", hidden: true },
  ].entries()) {
    const values = { ...row, conversationId: chat.id, parentId, position: index + 1 };
    [{ id: parentId }] = await t.db.insert(messages).values(values).returning();
  }
  await t.db.update(conversations).set({ activeLeafId: parentId }).where(eq(conversations.id, chat.id));
  expect(await chat.read()).toMatchObject([
    { shown: expect.stringContaining("Mabel: calm") },
    { role: "system", authorName: "Narrator" },
    { role: "user", authorName: "Ada", hidden: true, shown: null },
  ]);
  expect((await t.api.chat.get.query({ id: chat.id })).unanswered).toBeNull();
  const earlier = await t.api.chat.earlier.query({ id: chat.id, cursor: greeting.id });
  expect(earlier.messages[0].shown).toContain("Mabel: calm");
});
