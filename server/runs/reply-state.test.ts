import { expect, test } from "vitest";
import { startInProcess } from "../../e2e/support/in-process.ts";

const ok = async (response) => expect((await response).status).toBe(200);
const script = (find, replace, placement) => ({ name: find, find, replace, placements: [placement] });

async function startWith(persona) {
  const t = await startInProcess({ bot: true });
  const spaceId = t.tavernId;
  const { id } = await t.api.personas.create.mutate({ spaceId, persona: { name: "Bard", ...persona } });
  await t.api.settings.update.mutate({ scope: { spaceId }, set: { personaId: id } });
  const ada = t.discord.addPerson("Ada");
  let runs = 0;
  async function prompted(say) {
    await say();
    await t.settled(++runs);
    return t.model.lastRequest().prompt;
  }
  const inChannel = (channel, text = "Hello") => prompted(() => ada.mention(channel, text));
  const onWeb = (chat, text = "Hello") => prompted(async () => (await t.send(chat.id, text)).text());
  return { t, spaceId, personaId: id, ada, prompted, inChannel, onWeb };
}

test("variables last for their conversation, global ones for their audience, and only a delivered reply sets them", async () => {
  const { t, spaceId, inChannel, onWeb } = await startWith({
    prompt: "Turn {{incvar::turn}} of {{incglobalvar::all}}.",
  });
  const other = t.tavern.addChannel("other");
  const staff = t.tavern.addChannel("staff", { restricted: true });
  expect(await inChannel(t.general)).toContain("Turn 1 of 1.");
  await t.api.runs.preview.query({ scope: { spaceId } });
  t.model.queue({ status: 400 });
  expect(await inChannel(t.general)).toContain("Turn 2 of 2.");
  await t.restart();
  await t.discord.waitForConnection(2);
  expect(await inChannel(t.general)).toContain("Turn 2 of 2.");
  expect(await inChannel(other)).toContain("Turn 1 of 3.");
  expect(await inChannel(staff)).toContain("Turn 1 of 1.");

  const chat = await t.api.chat.create.mutate({ spaceId });
  expect(await onWeb(chat)).toContain("Turn 1 of 1.");
  expect(await onWeb(chat)).toContain("Turn 2 of 2.");
  expect(await inChannel(other)).toContain("Turn 2 of 4.");
});

test("a card's scripts, a preset's samplers and a sticky lore entry all reach real runs", async () => {
  const regexScripts = [
    script("/teh/g", "the", "user"),
    script("/<stats>.*<\\/stats>/s", "", "persona"),
    { ...script("/<plan>.*<\\/plan>/", "", "persona"), displayOnly: true },
    { ...script("Beware", "<b>Beware</b>", "persona"), displayOnly: true },
  ];
  const { t, spaceId, inChannel, onWeb } = await startWith({ card: { regexScripts } });
  const upload = (name, body) =>
    t.request(`/api/spaces/${spaceId}/imports?name=${name}&use=true`, {
      method: "POST",
      body: JSON.stringify(body),
    });
  await ok(
    upload("book.json", { entries: { 0: { key: ["well"], content: "The well is haunted.", sticky: 5 } } }),
  );
  await ok(
    upload("preset.json", { temperature: 0.3, openai_max_tokens: 123, main_prompt: "Speak in verse." }),
  );

  t.model.queue("<plan>ambush</plan>Beware.<stats>hp 3</stats>");
  const first = await inChannel(t.general, "What of teh well?");
  for (const text of ["What of the well?", "The well is haunted.", "Speak in verse."])
    expect(first).toContain(text);
  expect(t.model.lastRequest().body).toMatchObject({ temperature: 0.3, max_tokens: 123 });
  expect(t.general.posts[0].text).toBe("Beware.");
  expect(await inChannel(t.general)).toMatch(/haunted[\s\S]*<plan>ambush/);
  expect(await inChannel(t.general)).toContain("haunted");
  expect(await inChannel(t.general)).not.toContain("haunted");

  const chat = await t.api.chat.create.mutate({ spaceId });
  await onWeb(chat, "teh end");
  expect((await t.api.chat.get.query(chat)).messages[0].content).toBe("the end");
});

test("lore can depend on the greeting, and a reply that is written again starts from the state before it", async () => {
  const { t, spaceId, onWeb, prompted } = await startWith({
    prompt: "Turn {{incvar::turn}}. You once said {{charFirstMessage}}",
    greeting: "Morning.",
    card: { alternateGreetings: ["Evening."] },
  });
  const entries = ["sun", "moon"].map((word, n) => ({
    constant: true,
    content: `@@is_greeting ${n}\nThe ${word} is up.`,
  }));
  await ok(
    t.request(`/api/spaces/${spaceId}/imports?use=true`, {
      method: "POST",
      body: JSON.stringify({ entries }),
    }),
  );
  const chat = await t.api.chat.create.mutate({ spaceId });
  const [{ siblingIds }] = (await t.api.chat.get.query(chat)).messages;
  await t.api.chat.pickBranch.mutate({ ...chat, messageId: siblingIds[1] });
  const first = await onWeb(chat);
  expect(first).toContain("The moon is up.");
  expect(first).toContain("You once said Morning.");
  expect(first).not.toContain("The sun");

  expect(await prompted(() => t.api.chat.command.mutate({ ...chat, name: "retry" }))).toContain("Turn 1.");
  expect((await t.api.chat.get.query(chat)).messages.at(-1).siblingIds).toHaveLength(2);
  expect(await onWeb(chat)).toContain("Turn 2.");
});
