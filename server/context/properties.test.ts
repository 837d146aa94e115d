import * as fc from "fast-check";
import { expect, test } from "vitest";
import {
  buildContext,
  buildTurn,
  countTokens,
  describeDecision,
  explainPrefixBreak,
  normalise,
  resolveMediaForModel,
} from "./index.ts";
import { MARKERS } from "./preset/preset-schema.ts";
import { NOW, WORLD, WREN } from "./test-chat.ts";
import { book, carded, presetOf } from "./test-imports.ts";

const RUNS = { seed: 20_260_309, numRuns: 200 };

const awkward = fc.constantFrom(
  "\n",
  "\r",
  "\u2028",
  "Bo: ",
  "System: ",
  "[System: ",
  "{{random::a::b}}",
  "{{",
  "<|endoftext|>",
  "日本語",
  "😀",
  " ",
);
const text = fc.oneof(
  {
    weight: 6,
    arbitrary: fc
      .array(fc.oneof(awkward, fc.lorem({ maxCount: 8 })), { maxLength: 8 })
      .map((parts) => parts.join("")),
  },
  { weight: 1, arbitrary: fc.nat(900).map((length) => "some words ".repeat(length)) },
);
const maybe = (arbitrary) => fc.option(arbitrary, { nil: undefined, freq: 2 });
const few = (arbitrary) => fc.array(arbitrary, { maxLength: 3 });
const note = maybe(fc.record({ text, depth: fc.nat(12) }));
const author = fc.oneof(
  fc.record({
    id: fc.constantFrom("a", "b", "c"),
    name: fc.oneof(awkward, fc.string()),
    kind: fc.constant("person"),
  }),
  fc.constant({ id: WREN.id, name: WREN.name, kind: "persona" }),
  fc.record({
    id: fc.constant("other"),
    name: fc.constant("Wren"),
    kind: fc.constantFrom("persona", "bot", "system"),
  }),
);
const call = fc.record({ id: fc.uuid(), name: fc.constant("roll"), input: fc.constant({}), output: text });
const toolRounds = maybe(few(fc.record({ text: maybe(text), calls: few(call) })));
const image = fc.record({
  id: fc.constantFrom("seen", "lost"),
  name: fc.string(),
  mediaType: fc.constant("image/png"),
  bytes: fc.nat(),
});
const messages = fc
  .array(
    fc.record({ author, text, toolRounds, media: maybe(few(image)), replyTo: maybe(fc.nat(9).map(String)) }),
    { minLength: 1, maxLength: 50, size: "max" },
  )
  .map((all) =>
    all.map((message, index) => ({
      ...message,
      id: `${index}`,
      sentAt: new Date(NOW.getTime() - (all.length - index) * 7e6),
    })),
  );

const inputs = fc.record({
  persona: fc.record({
    id: fc.constant(WREN.id),
    name: fc.constant(WREN.name),
    prompt: text,
    sampleDialogues: few(fc.record({ user: text, persona: text })),
    contextNote: note,
  }),
  messages,
  historySize: fc.integer({ min: 1, max: 60 }),
  model: fc.record({
    contextWindow: fc.oneof(fc.nat(600), fc.nat(6000), fc.nat(60_000)),
    maxOutputTokens: fc.nat(2000),
  }),
  tools: few(fc.record({ name: fc.constant("roll"), description: fc.lorem() })),
  recalled: few(fc.record({ kind: fc.constant("memory"), text })),
  shortTermMemories: few(fc.record({ text, stale: fc.boolean() })),
  shortTermMemoryDepth: maybe(fc.nat(8)),
  guidance: few(text),
  stopRequested: fc.boolean(),
  serverNote: note,
  nudge: note,
  toolRounds,
});

function forAnyPrompt(check) {
  const property = fc.property(inputs, (input) => {
    const context = buildContext(input, { ...WORLD, countTokens });
    check({ input, context, turn: buildTurn(context) });
  });
  return fc.assert(property, RUNS);
}

function request(turn, provider) {
  const images = new Map([["seen", { mediaType: "image/png", data: new Uint8Array(1) }]]);
  return normalise(resolveMediaForModel(turn, { vision: true }, images), {
    provider,
    modelId: "claude-sonnet-4-6",
  });
}

test("it fits, unless not even a stub of the trigger can, and then it says so", async () => {
  await forAnyPrompt(({ context: { budget, decisions }, turn }) => {
    expect(turn.reduce((sum, item) => sum + item.tokens, 0)).toBe(budget.used);
    expect(decisions.some(({ kind }) => kind === "overflow")).toBe(budget.used > budget.available);
    if (budget.used > budget.available) expect([turn.length, budget.used < 100]).toEqual([1, true]);
    for (const decision of decisions) expect(describeDecision(decision)).not.toMatch(/undefined|NaN/);
  });
});

test("the text of the request, counted afresh, leaves room for the reply", async () => {
  await forAnyPrompt(({ context: { budget }, turn }) => {
    if (budget.available < 400) return;
    const { instructions, messages } = request(turn, "openai-compatible");
    const texts = [...instructions, ...messages].flatMap(({ content }) =>
      typeof content === "string" ? content : content.map((part) => part.text ?? part.output?.value ?? ""),
    );
    const total = texts.reduce((sum, each) => sum + countTokens(each), 0);
    expect(total + budget.tools + budget.reservedForReply).toBeLessThanOrEqual(budget.window);
  });
});

test("there is one boundary, the slot follows it, and it reaches the request", async () => {
  await forAnyPrompt(({ turn }) => {
    expect(turn.filter((item) => item.cacheBoundary)).toHaveLength(1);
    const boundary = turn.findIndex((item) => item.cacheBoundary);
    const slot = turn.findIndex((item) => item.zone === "tail-slot");
    if (slot > 0) expect(boundary).toBe(slot - 1);

    const { instructions, messages } = request(turn, "anthropic");
    const marks = (part) => JSON.stringify(part).split('"cacheControl"').length - 1;
    expect(marks(instructions)).toBe(instructions.length);
    expect(marks(messages)).toBe(turn[boundary]?.zone === "system" ? 0 : 1);
  });
});

test("roles alternate from a user's message, none is empty, and calls keep their results", async () => {
  await forAnyPrompt(({ turn }) => {
    for (const provider of ["anthropic", "openai-compatible"]) {
      const { messages } = request(turn, provider);
      const has = (message, type) =>
        Array.isArray(message.content) && message.content.some((part) => part.type === type);
      const shape = messages.map((message) => (has(message, "tool-call") ? "c" : message.role[0])).join("");
      expect(shape).toMatch(/^u/);
      expect(shape).not.toMatch(/uu|aa|ac|c(?!t)|(?<!c)t|a$/);
      for (const { content } of messages) {
        const parts = typeof content === "string" ? [{ text: content }] : content;
        expect(parts.filter((part) => part.text?.trim() === "")).toEqual([]);
      }
    }
  });
});

test("the trigger stays, and what stays with it is the newest history", async () => {
  await forAnyPrompt(({ input, turn }) => {
    const spoken = input.messages.filter(
      (message, index, all) => message.text.trim() || message.media?.length || index === all.length - 1,
    );
    const kept = turn.filter((item) => item.tag === "DIALOGUE_MESSAGE").map((item) => item.key);
    expect(kept).toEqual(spoken.slice(-kept.length).map(({ id }) => `message:${id}`));
    expect(turn.filter((item) => item.trigger).map((item) => item.key)).toEqual([
      `message:${input.messages.length - 1}`,
    ]);
    expect(explainPrefixBreak(turn, turn).cause).toBe("nothing");
  });
});

test("no message has a line that passes for another speaker or the system", async () => {
  await forAnyPrompt(({ context, turn }) => {
    const names = context.people.map((person) => person.name.toLowerCase());
    expect(new Set([...names, "wren", "system"]).size).toBe(names.length + 2);
    for (const item of turn.filter(({ tag, role }) => tag === "DIALOGUE_MESSAGE" && role === "user")) {
      const [first, ...rest] = item.text.replace(/^\[ref_\d+\] /, "").split(/[\n\r\u2028]/);
      const speaker = context.people.find(({ id }) => id === item.speakerId);
      if (!item.shortened) expect(first.split(/:| \(/)[0]).toBe(speaker?.name);
      expect(rest.filter((line) => /^\s*(Bo|System):/.test(line))).toEqual([]);
      expect(item.text).not.toContain("[System");
    }
  });
});

test("under any preset and lore, the trigger, the budget, the boundary and alternation hold", async () => {
  const role = fc.constantFrom("system", "user", "assistant");
  const content = fc.oneof(text, fc.constantFrom("{{lastMessage}}", "{{incvar::n}}", "{{description}}"));
  const id = fc.constantFrom("main", "jailbreak", "custom", ...MARKERS);
  const prompt = fc.record({
    id,
    role,
    content,
    enabled: fc.boolean(),
    inChat: fc.boolean(),
    depth: fc.nat(6),
  });
  const position = fc.constantFrom("before", "after", "depth", "above-note", "after-examples");
  const imports = fc.record({
    prompts: fc.array(prompt, { maxLength: 12, size: "max" }),
    settings: fc.record({
      squash: fc.boolean(),
      continuePrefill: fc.boolean(),
      prefill: fc.constantFrom("", "So"),
      postProcessing: fc.constantFrom("none", "merge", "semi", "strict", "single"),
    }),
    card: fc.record({ examples: text, postHistory: text }),
    entries: few(fc.record({ content: text, role, position, alwaysOn: fc.constant(true) })),
    placement: fc.constantFrom("slot", "exact"),
    generation: fc.constantFrom("normal", "continue", "impersonate"),
  });
  const property = fc.property(
    inputs,
    imports,
    (input, { prompts, settings, card, entries, placement, generation }) => {
      const imported = {
        preset: presetOf(prompts, settings),
        lorebooks: book(...entries),
        loreSettings: { placement },
      };
      const context = buildContext(
        { ...input, ...imported, generation, persona: carded(card, input.persona) },
        WORLD,
      );
      const turn = buildTurn(context);
      expect(JSON.parse(JSON.stringify(turn))).toEqual(turn);
      expect(turn.filter((item) => item.trigger)).toHaveLength(1);
      expect(new Set(turn.map((item) => item.key)).size).toBe(turn.length);
      if (turn.length > 1) expect(context.budget.used).toBeLessThanOrEqual(context.budget.available);
      const slot = turn.findIndex((item) => item.zone === "tail-slot");
      if (slot > 0) expect(turn.findIndex((item) => item.cacheBoundary)).toBe(slot - 1);

      const model = { provider: "openai-compatible", modelId: "local" };
      const { messages } = normalise(resolveMediaForModel(turn, { vision: false }), model, context.request);
      const shape = messages.map(({ role }) => role[0]).join("");
      expect(shape).toMatch(/^u/);
      expect(shape).not.toMatch(/s|uu|aa/);
    },
  );
  await fc.assert(property, { ...RUNS, numRuns: 100 });
});
