import { expect, test } from "vitest";
import { messages, outbox, people, tapeEntries } from "../../db/schema/index.ts";
import { readReply, startInProcess } from "../../e2e/support/in-process.ts";
import { erasePerson } from "../privacy/erase-person.ts";

const answer = (reply: string, mood = "calm") => JSON.stringify({ innerMonologue: "SECRET", mood, reply });

async function startChat(model?: object) {
  const t = await startInProcess({ model });
  const persona = { name: "Mira", greeting: "Welcome.", structure: { enabled: true } };
  const { id: personaId } = await t.api.personas.create.mutate({ spaceId: t.homeId, persona });
  const set = (set: object) => t.api.settings.update.mutate({ scope: { spaceId: t.homeId }, set });
  await set({ runsPerMinute: 1000 });
  const member = await t.signedInAs({ [t.homeId]: "member" });
  const { id } = await member.api.chat.create.mutate({ spaceId: t.homeId, personaId });
  const last = async () => (await member.api.chat.get.query({ id })).messages.at(-1);
  async function say(text: string, ...replies) {
    t.model.queue(...replies);
    const stream = await (await member.send(id, text)).text();
    return { stream, message: await last() };
  }
  /** As for a model that takes no tools. */
  async function withoutTools() {
    const refusal = { status: 400, message: "This model does not support tools" };
    await say("Hello", refusal, answer("Hi"));
  }
  return { t, id, personaId, member, set, say, last, withoutTools };
}

test("only the reply is shown, and thoughts reach a member's browser only once they are turned on", async () => {
  const { t, id, member, set, say, last } = await startChat();
  const usage = { input: 100, output: 10 };
  const [model] = (await t.api.models.list.query()).providers[0].models;
  const priced = { name: model.name, contextWindow: model.contextWindow, price: { input: 3, output: 15 } };
  await t.api.models.update.mutate({ id: model.id, version: model.version, model: priced });

  const { stream, message } = await say("Who are you?", {
    chunks: answer("Mira 😀").split(""),
    reasoning: "PONDER",
    usage,
  });
  expect(message).toMatchObject({
    ...{ role: "assistant", content: "Mira 😀", input: "Who are you?", mood: "calm", cost: 0.00045 },
    usage: { inputTokens: 100, outputTokens: 10 },
  });
  expect(message.contentJson).toEqual({ reply: "Mira 😀", mood: "calm" });
  const everything = async () =>
    JSON.stringify([
      await member.api.chat.get.query({ id }),
      await member.api.runs.inspect.query({ id: message.runId }),
      await (await member.request(`/api/runs/${message.runId}/stream`)).text(),
    ]);
  const exported = await (await member.request("/api/privacy/export")).text();
  expect(exported).toContain("Mira 😀");
  expect(stream + exported + (await everything())).not.toMatch(/SECRET|PONDER/);
  expect(stream).not.toContain("reply\\");
  expect((await t.api.runs.inspect.query({ id: message.runId })).reasoning).toBe("PONDER\n\nSECRET");

  const why = await member.api.chat.command.mutate({ id, name: "why", options: {} });
  expect(JSON.stringify(why)).not.toMatch(/SECRET|PONDER/);

  await set({ showThoughts: true });
  expect(await last()).toMatchObject({
    thoughts: { fields: { innerMonologue: "SECRET" }, reasoning: "PONDER" },
    contentJson: { innerMonologue: "SECRET" },
  });
  expect((await everything()).match(/PONDER/g)).toHaveLength(3);

  // Its earlier turns keep the structure, without the thoughts, and plain text is still an answer.
  const plain = await say("And?", "Just words.");
  expect(plain.message).toMatchObject({ content: "Just words.", input: "And?" });
  expect(plain.message).not.toHaveProperty("contentJson");
  const own = t.model.lastRequest().messages.filter(({ role }) => role === "assistant");
  expect(own.map(({ text }) => text)).toEqual(['{"reply":"Welcome."}', '{"mood":"calm","reply":"Mira 😀"}']);
  expect(t.model.lastRequest().prompt).toContain('"innerMonologue": What you think');

  // A message from before details were kept has what its run can tell.
  await say("Once more", { text: answer("Yes"), usage });
  const stored = (await member.api.chat.get.query({ id })).messages;
  await member.api.chat.deleteMessage.mutate({ id, messageId: stored[1].id });
  expect((await member.api.chat.get.query({ id })).messages[2]).toMatchObject({
    content: "Mira 😀",
    input: "",
  });
  const kept = await Promise.all([messages, outbox, tapeEntries].map((table) => t.db.select().from(table)));
  expect(JSON.stringify(kept)).not.toMatch(/SECRET|PONDER|Who are you/);
  await t.db.update(messages).set({ details: null });
  expect(await last()).toMatchObject({ input: "Once more", cost: 0.00045, usage: { inputTokens: 100 } });

  // A prompt that was kept with its answer goes with the person who wrote it.
  const [asker] = await t.db.insert(people).values({ name: "Bo" }).returning();
  await t.db.update(messages).set({ details: { input: "Bo's words", inputBy: asker.id, traceType: "test" } });
  expect(await last()).toMatchObject({ input: "Bo's words", traceType: "test" });
  await erasePerson(t.troupe().services, asker.id);
  expect(await last()).toMatchObject({ input: "Once more", traceType: "test" });
});

test("it streams, and no JSON shows after a stop, a cut-off, a tool or a command", async () => {
  const { t, id, member, say, last } = await startChat();
  const held = t.model.hold();
  const reply = readReply(await member.send(id, "Go"));
  held.send('```json\n{"innerMonologue": "SECRET", "mood": "calm", "reply": "Once \\ud83d');
  await reply.until("Once ");
  held.send("\\ude00 upon\\");
  await reply.until("Once 😀 upon");
  await member.api.runs.stop.mutate({ id: reply.runId });
  await reply.end;
  expect(await last()).toMatchObject({ content: "Once 😀 upon", partial: true, mood: "calm" });

  const cut = await say("More", { text: answer("A long tale").slice(0, -7), ending: "length" });
  expect(cut.message.content).toBe("A long");
  const calls = [{ name: "launch", input: {} }];
  const used = await say("Look", { text: answer("One moment.", "keen"), calls }, answer("Nothing.", "sad"));
  expect(used.message).toMatchObject({ content: "One moment.\n\nNothing.", mood: "sad" });
  expect(t.model.lastRequest().toolResults).toHaveLength(1);

  const command = (name: string) => member.api.chat.command.mutate({ id, name, options: {} });
  t.model.queue(answer("Not a thing."), answer("Truly."), "My turn.");
  await command("retry");
  await expect.poll(last).toMatchObject({ content: "Not a thing.", mood: "calm" });
  await t.settled(4);
  await command("continue");
  await expect.poll(last).toMatchObject({ content: "Truly." });
  expect(await command("impersonate")).toMatchObject({ draft: "My turn." });
  expect(t.model.lastRequest().prompt).not.toContain('"reply"');

  const { stream, message } = await say("Well?", '{"innerMonologue": "SECRET"}');
  expect(message.role).toBe("user");
  expect(stream).not.toContain("SECRET");
  const [failed] = (await t.api.runs.list.query({})).items;
  expect((await t.api.runs.inspect.query(failed)).reason).toContain("no reply in it");
});

test("an edited or copied reply keeps its numbers for later prompts, and none of its other words", async () => {
  const { t, id, personaId, member, say } = await startChat();
  const field = (name: string, type: "text" | "number") => ({ name, type, thought: false, description: "" });
  const structure = { enabled: true, fields: [field("trust", "number"), field("plan", "text")] };
  await t.api.personas.update.mutate({ id: personaId, version: 1, persona: { name: "Mira", structure } });
  const { message } = await say("Hello", '{"trust": 7, "plan": "Wait", "reply": "Hi"}');
  const { messageId } = await member.api.chat.editMessage.mutate({ id, messageId: message.id, text: "Hey" });
  const copy = await member.api.chat.fork.mutate({ id, messageId });
  await (await member.send(copy.id, "And?")).text();
  const own = t.model.lastRequest().messages.findLast(({ role }) => role === "assistant");
  expect(own.text).toBe('{"trust":7,"reply":"Hey"}');
});

const REQUIRED = { required: ["innerMonologue", "mood", "reply"] };

test.each([
  [
    "anthropic",
    "claude-sonnet-4-5",
    { output_config: { format: { type: "json_schema", schema: REQUIRED } } },
  ],
  [
    "google",
    "gemini-3-flash-preview",
    { generationConfig: { responseMimeType: "application/json", responseJsonSchema: REQUIRED } },
  ],
])("%s gets the schema beside the tools", async (format, model, body) => {
  const { t, say } = await startChat({ format, models: [model] });
  expect((await say("Hello", answer("Hi"))).message.content).toBe("Hi");
  expect(t.model.lastRequest()).toMatchObject({ body, refusal: null });
  expect(t.model.lastRequest().tools.length).toBeGreaterThan(0);
  expect(t.model.lastRequest().tools).not.toContain("json");
});

test("a server of open models gets the schema only without tools, and not again once it has refused it", async () => {
  const { t, say, withoutTools } = await startChat();
  await withoutTools();
  const formats = () => t.model.requests.splice(0).map(({ body }) => body.response_format);
  const strict = { type: "json_schema", json_schema: { strict: true, schema: REQUIRED } };
  expect(formats()).toMatchObject([undefined, strict]);

  const refusal = { status: 400, message: "This response_format type is unavailable now" };
  expect((await say("Again", refusal, answer("Yes"))).message.content).toBe("Yes");
  await say("And again", answer("Still"));
  expect(formats()).toMatchObject([strict, undefined, undefined]);
});

test("a plain persona's reasoning is held back from the stream once its server is known to send it as text", async () => {
  const { t, personaId, say } = await startChat();
  await t.api.personas.update.mutate({ id: personaId, version: 1, persona: { name: "Mira", structure: {} } });
  await say("Hello", "I wonder.\n</think>\nHi.");
  const { stream, message } = await say("Again", 'PONDER\n</think>\nHere: {"a": 1}');
  expect(stream).not.toContain("PONDER");
  expect(stream).toContain("Here: ");
  expect(message.contentJson).toEqual({ a: 1 });
  expect((await t.api.runs.inspect.query({ id: message.runId })).reasoning).toContain("PONDER");
});
