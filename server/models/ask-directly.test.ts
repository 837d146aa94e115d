import { expect, test } from "vitest";
import { startRouting } from "../../e2e/support/start-routing.ts";

test("an admin asks directly, within the budget, and the answer is stored in the lane that they name", async () => {
  const t = await startRouting();
  const spaceId = t.tavernId;
  const model = await t.connect("priced", { model: { price: { input: 2, output: 10 } } });
  const [admin, member] = [
    await t.signedInAs({ [spaceId]: "admin" }),
    await t.signedInAs({ [spaceId]: "member" }),
  ];
  async function ask(who, more) {
    const body = JSON.stringify({ ask: { spaceId, modelId: model.id, userPrompt: "A hint?", ...more } });
    const response = await who.request("/api/chat", { method: "POST", body });
    return { status: response.status, ...(await response.json()) };
  }
  const [persona] = await admin.api.personas.list.query({ spaceId });
  const open = async (who) => (await who.api.chat.create.mutate({ spaceId, personaId: persona.id })).id;
  const [own, others] = [await open(admin), await open(member)];

  const content = '```json\n{"hint": "Look up."}\n```';
  model.queue({ status: 500 }, { text: content, usage: { input: 1000, output: 50 } });
  const fields = {
    content,
    input: "A hint?",
    level: 2,
    traceType: "hint",
    cost: 0.0025,
    contentJson: { hint: "Look up." },
  };
  const answer = await ask(admin, {
    systemPrompt: "Be brief.",
    conversationId: own,
    lane: "system",
    personaId: persona.id,
    level: 2,
    traceType: "hint",
  });
  expect(answer).toMatchObject({ ...fields, status: 200, role: "assistant", usage: { inputTokens: 1000 } });
  expect(model.lastRequest()).toMatchObject({
    system: "Be brief.",
    messages: [{ text: "A hint?" }],
    stream: false,
  });
  const stored = async (lane) =>
    (await admin.api.chat.get.query({ id: own, lane })).messages.filter(({ id }) => id === answer.id);
  expect(await stored("system")).toMatchObject([fields]);
  expect(await stored("human")).toEqual([]);

  model.requests.length = 0;
  expect((await ask(member)).status).toBe(403);
  expect((await ask(admin, { conversationId: others })).status).toBe(404);
  expect((await ask(admin, { modelId: own })).status).toBe(404);
  expect((await ask(admin, { lane: "system" })).error.message).toContain("Name the conversation");
  await t.api.budgets.save.mutate({
    limit: { spaceId, scope: "each_person", measure: "money", period: "day", hard: 0.002 },
  });
  expect(await ask(admin)).toMatchObject({
    status: 429,
    error: { message: expect.stringContaining("Budgets page") },
  });
  expect(model.requests).toEqual([]);
});
