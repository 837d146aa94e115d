import { describe, expect, test } from "vitest";
import { build, chat, GROUP } from "../test-chat.ts";
import { onWire, presetOf } from "../test-imports.ts";

const TALK = chat("Ada: 1", "Wren: 2", "Ada: 3");
const OPENAI = { provider: "openai", modelId: "gpt-4o" };
const claude = (version) => ({ provider: "anthropic", modelId: `claude-sonnet-${version}` });
const under = (prompts, more, input) =>
  build({ systemPrompt: null, messages: TALK, preset: presetOf(prompts, more), ...input });

describe("system prompts after the history", () => {
  const prompts = [{ id: "main", content: "Main" }, "chatHistory", { content: "A" }, { content: "B" }];

  test.each([
    [{}, OPENAI, ["user: 3", "system: A", "system: B"]],
    [{ squash: true }, OPENAI, ["user: 3", "system: A\nB"]],
    [{ postProcessing: "merge" }, OPENAI, ["user: 3", "system: A\n\nB"]],
    [{ postProcessing: "semi" }, OPENAI, ["user: 3\n\nA\n\nB"]],
    [{ postProcessing: "strict" }, undefined, ["user: 3\n\nA\n\nB"]],
    [{}, undefined, ["user: 3\n\n[System: A]\n\n[System: B]"]],
    [{ squash: true }, claude("4-6"), ["user: 3\n\n[System: A\nB]"]],
  ])("under %o for %o", (more, model, expected) => {
    const { lines, samplers, adapted } = onWire(under(prompts, more), model);
    expect(lines.slice(3)).toEqual(expected);
    expect(samplers.allowSystemInMessages ?? false).toBe(expected.at(-1).startsWith("system"));
    expect(adapted.includes("system-as-note")).toBe(expected[0].includes("[System"));
  });

  test("`single` makes one user message in which everyone is named", () => {
    const { lines } = onWire(under(prompts, { postProcessing: "single" }));
    expect(lines).toEqual([
      expect.stringMatching(/^user: Main\n\n.*\n\nAda: 1\n\nWren: 2\n\nAda: 3\n\nA\n\nB$/s),
    ]);
  });
});

describe("a prefill", () => {
  const trailing = ["chatHistory", { content: "Sure, {{user}}:", role: "assistant" }];

  test.each([
    ["the setting", [], { prefill: "Sure, {{user}}: " }],
    ["a trailing assistant prompt", trailing, {}],
    ["an assistant prompt at depth 0", [{ ...trailing[1], inChat: true, depth: 0 }], {}],
  ])("from %s comes last, after the directives", (_, prompts, more) => {
    const context = under(prompts, more, {
      conversation: { kind: "web", ageRestricted: true },
      contentInstruction: "Swear.",
    });
    expect(context.prefill).toBe("Sure, Ada:");
    expect(onWire(context).lines.slice(-2)).toEqual(["user: 3\n\n[System: Swear.]", "assistant: Sure, Ada:"]);
    const refused = onWire(context, claude("4-6"));
    expect(refused.lines.at(-1)).toMatch(/^user: .*these words: Sure, Ada:]$/s);
    expect(refused.adapted).toEqual(["prefill-as-instruction"]);
  });

  test.each([
    ["gpt-4o", [], true, "", "claude-only"],
    ["anthropic/claude-3.5-sonnet", [], true, "So", undefined],
    ["gpt-4o", [], false, "So", undefined],
    ["gpt-4o", trailing, false, "Sure, Ada:", "assistant-prompt"],
    ["claude-sonnet-4-5", trailing, true, "Sure, Ada:\n\nSo", undefined],
  ])("for %s after %j, when for Claude only is %s, is %j", (id, prompts, prefillClaudeOnly, sent, reason) => {
    const model = { id, contextWindow: 9000, maxOutputTokens: 100 };
    const context = under(prompts, { prefill: "So", prefillClaudeOnly }, { model });
    expect(context.prefill).toBe(sent);
    expect(context.decisions.find(({ kind }) => kind === "prefill-withheld")?.reason).toBe(reason);
  });

  test("for impersonating is kept for Claude likewise", () => {
    const more = { impersonationPrefill: "I", prefillClaudeOnly: true };
    expect(under([], more, { impersonate: { id: "ada", name: "Ada" } }).prefill).toBe("");
  });

  test("is left out once the persona has used a tool", () => {
    const toolRounds = [{ calls: [{ id: "1", name: "roll", input: {}, output: "4" }] }];
    const context = under(trailing, { prefill: "So" }, { toolRounds });
    expect(onWire(context).messages.at(-1).role).toBe("tool");
  });

  test("is not made of an assistant prompt that something follows", () => {
    expect(under([...trailing, { content: "Go on", role: "user" }]).prefill).toBe("");
  });
});

describe("continuing", () => {
  const input = { messages: chat("Ada: 1", "Wren: Once upon"), generation: "continue" };

  test("ends with the preset's nudge, or with Troupe's own", () => {
    const context = under(
      [],
      {
        formats: { continueNudge: "More of: {{lastChatMessage}}", sendIfEmpty: "No" },
      },
      input,
    );
    expect(onWire(context).lines.slice(-2)).toEqual([
      "assistant: Once upon",
      "user: [System: More of: Once upon]",
    ]);
    expect(onWire(build(input)).lines.at(-1)).toMatch(/^user: \[System: Your last message is not finished/);
    expect(build({ generation: "continue" }).tags).not.toContain("CONTINUE");
  });

  test("or with the message itself, which a model that refuses that is not asked to repeat", () => {
    const context = under(
      ["chatHistory", { content: "After" }],
      { continuePrefill: true, prefill: "Sure" },
      input,
    );
    expect(onWire(context).lines.slice(1)).toEqual([
      expect.stringMatching(/1\n\n\[System: After]$/),
      "assistant: Once upon",
    ]);
    expect(onWire(context, OPENAI).lines.slice(-2)).toEqual([
      "assistant: Once upon",
      expect.stringContaining("repeat none"),
    ]);
  });
});

test("an impersonation has the preset's own prompt and prefill, and no group nudge", () => {
  const more = {
    formats: { impersonation: "Be {{user}}", groupNudge: "Be {{char}}" },
    prefill: "No",
    impersonationPrefill: "I",
  };
  const context = under([{ content: "Only now", triggers: ["impersonate"] }], more, {
    conversation: GROUP,
    impersonate: { id: "ada", name: "Ada" },
  });
  const texts = context.turn.map(({ text }) => text);
  expect([texts[0], ...texts.slice(-3)]).toEqual(["Only now", "Ada: 3", "Be Ada", "I"]);
});

describe("samplers", () => {
  const samplers = {
    temperature: 0.7,
    topK: 0,
    topA: 0.2,
    repetitionPenalty: 1.1,
    presencePenalty: 0,
    seed: -1,
    reasoningEffort: "max",
  };
  const dropped = ({ adaptations }) => adaptations.flatMap(({ sampler }) => sampler ?? []).sort();

  test.each([
    [
      undefined,
      {
        temperature: 0.7,
        reasoning: "high",
        providerOptions: { openaiCompatible: { top_a: 0.2, repetition_penalty: 1.1 } },
      },
      [],
    ],
    [OPENAI, { temperature: 0.7 }, ["reasoningEffort", "repetitionPenalty", "topA"]],
    [claude("4-5"), { reasoning: "max" }, ["repetitionPenalty", "temperature", "topA"]],
    [
      { provider: "google", modelId: "gemini-2.5-pro" },
      { temperature: 0.7, reasoning: "max" },
      ["repetitionPenalty", "topA"],
    ],
  ])("reach %o, and what it refuses is reported", (model, sent, refused) => {
    const request = onWire(under([], { samplers }), model);
    expect([request.samplers, dropped(request)]).toEqual([sent, refused]);
  });

  test("an automatic effort is not sent, and Claude takes no prefill while it thinks", () => {
    expect(onWire(under([], { prefill: "So" }), claude("4-5"))).toMatchObject({ samplers: {}, adapted: [] });
    const thinking = under([], { prefill: "So", samplers: { reasoningEffort: "low" } });
    expect(onWire(thinking, claude("4-5")).adapted).toEqual(["prefill-as-instruction"]);
  });

  test.each([
    [{ maxReply: 300, maxContext: 4000 }, [10_000, 300]],
    [{ maxReply: 9000, maxContext: 4000, limitContext: true }, [4000, 1000]],
    [{ maxContext: 99_000, limitContext: true }, [10_000, 1000]],
  ])("%o can lower the model's limits but not raise them", (limits, expected) => {
    const { budget } = under(
      [],
      { samplers: limits },
      { model: { contextWindow: 10_000, maxOutputTokens: 1000 } },
    );
    expect([budget.window, budget.reservedForReply]).toEqual(expected);
  });
});
