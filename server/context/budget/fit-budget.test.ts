import { describe, expect, test } from "vitest";
import { describeDecision } from "../decisions.ts";
import { build, cachedPrefix, chat, longChat, WREN } from "../test-chat.ts";

const model = (contextWindow) => ({ contextWindow, maxOutputTokens: 0 });
const words = (tokens) => "abc ".repeat(tokens);
const kinds = (context) => context.decisions.map((decision) => decision.kind);

describe("history", () => {
  test("loses its oldest messages and keeps the slot's facts, with positions applied afresh", () => {
    const context = build({
      messages: longChat(100),
      model: model(500),
      recalled: [{ kind: "memory", text: "a fact" }],
      serverNote: { text: "note", depth: 90 },
    });
    const kept = context.texts("DIALOGUE_MESSAGE").length;
    expect(context.decisions).toContainEqual(
      expect.objectContaining({ kind: "history-dropped", messages: 100 - kept }),
    );
    expect(context.outline[0]).toBe("NOTE_SERVER");
    expect(context.outline.slice(-6, -4)).toEqual(["RECALLED", "CLOCK"]);
    expect(context.outline.at(-1)).toBe("Ada: line 99");
    expect(Object.keys(context.messageIdMap)).toHaveLength(kept);
  });

  test("goes in batches, so a small window breaks the prefix only now and then", () => {
    const prefixes = Array.from({ length: 50 }, (_, turn) =>
      cachedPrefix(build({ messages: longChat(69 + turn), model: model(500) }).turn),
    );
    const breaks = prefixes
      .slice(1)
      .filter((prefix, turn) => prefixes[turn].some((text, index) => text !== prefix[index]));
    expect(breaks.length).toBeGreaterThan(0);
    expect(breaks.length).toBeLessThanOrEqual(4);
  });

  test("loses the sample dialogues before any message", () => {
    const persona = { ...WREN, sampleDialogues: [{ user: words(200), persona: words(200) }] };
    const context = build({ persona, messages: longChat(20), model: model(500) });
    expect(context.texts("DIALOGUE_MESSAGE")).toHaveLength(20);
    expect(context.decisions).toMatchObject([{ kind: "block-dropped", tag: "DIALOGUE_SAMPLE" }]);
  });

  test("keeps the date of the oldest message that stays", () => {
    const messages = longChat(100).map((message) => ({ ...message, sentAt: new Date("2026-03-08T10:00Z") }));
    const context = build({ messages, model: model(500) });
    expect(kinds(context)).toContain("history-dropped");
    expect(context.outline[0]).toBe("DATE_SPACER");
  });
});

describe("the budget", () => {
  test("counts tool definitions", () => {
    const { budget } = build({ model: model(1000), tools: [{ name: "big", description: words(300) }] });
    expect(budget.tools).toBeGreaterThan(300);
    expect(budget.available).toBe(1000 - budget.margin - budget.tools);
  });

  test("counts images, unless the model cannot see them", () => {
    const media = [{ id: "f", name: "a.png", mediaType: "image/png", bytes: 1, width: 1000, height: 750 }];
    const used = (vision) =>
      build({ messages: chat(["Ada: look", { media }]), model: { ...model(9000), vision } }).budget.used;
    expect(used(true) - used(false)).toBe(1000);
  });

  test("leaves the prompt at least half of the window", () => {
    const context = build({ model: { contextWindow: 4096, maxOutputTokens: 8000 } });
    expect(context.budget.reservedForReply).toBe(2048);
    expect(context.decisions.map(describeDecision)[0]).toContain("2,048 tokens instead of 8,000");
  });
});

describe("fixed blocks that overflow", () => {
  test("go by priority, the weakest recall first, and the run says so", () => {
    const recalled = ["best", "weakest"].map((rank) => ({ kind: "memory", text: `${rank} ${words(200)}` }));
    const context = build({ recalled, serverMemories: [{ text: words(200) }], model: model(400) });
    const dropped = context.decisions.filter(({ kind }) => kind === "block-dropped");
    expect(dropped.map(({ key }) => key)).toEqual(["KNOWLEDGE_SERVER_MEMORIES", "recalled:1"]);
    expect(describeDecision(dropped[0])).toMatch(/^“Server memories” \(\d+ tokens\) was left out/);
    expect(context.texts("RECALLED")[0]).toContain("best");
  });

  test("one that is too large takes no smaller one with it", () => {
    const context = build({
      persona: { ...WREN, attributes: [words(1000)] },
      serverNote: { text: "Never spoil", depth: 0 },
      recalled: [{ kind: "memory", text: "Ada is allergic" }],
      model: model(1000),
    });
    expect(context.decisions).toMatchObject([{ kind: "block-dropped", tag: "PERSONA_ATTRIBUTES" }]);
    expect(context.tags).toEqual(expect.arrayContaining(["NOTE_SERVER", "RECALLED", "PARTICIPANTS"]));
  });

  test("a trigger too long for the window keeps its start, its end and the persona", () => {
    const context = build({ messages: chat("Bo: hi", `Ada: start ${words(8000)} end?`), model: model(2000) });
    expect(context.turn.at(-1)?.text).toMatch(/^Ada: start .* \[…cut…\] .* end\?$/);
    expect(context.texts("PERSONA_PROMPT")).toEqual(["You are Wren."]);
    expect(context.outline).toContain("Bo: hi");
    expect(context.decisions).toMatchObject([{ kind: "shortened", tag: "DIALOGUE_MESSAGE" }]);
  });

  test("a persona too long for the window is cut, in the same place for a longer trigger", () => {
    const input = { persona: { ...WREN, prompt: words(8000) }, model: model(4000) };
    const context = build(input);
    expect(context.decisions).toMatchObject([{ kind: "shortened", tag: "PERSONA_PROMPT" }]);
    expect(build({ ...input, messages: chat("Ada: hello again, Wren") }).texts("PERSONA_PROMPT")).toEqual(
      context.texts("PERSONA_PROMPT"),
    );
  });

  test("images that cannot fit become notes", () => {
    const media = [{ id: "f", name: "a.png", mediaType: "image/png", bytes: 1 }];
    const { turn } = build({ messages: chat(["Ada: look", { media }]), model: model(1000) });
    expect(turn.at(-1)?.media).toBeUndefined();
    expect(turn.at(-1)?.text).toContain("which you cannot see");
  });

  test("a long tool result is cut, and keeps its call", () => {
    const toolRounds = [{ calls: [{ id: "c", name: "read", input: {}, output: words(5000) }] }];
    const context = build({ toolRounds, model: model(1000) });
    expect(context.turn.at(-1)?.toolCalls).toEqual([
      { id: "c", name: "read", input: {}, output: expect.stringContaining("[…cut…]") },
    ]);
  });

  test("when nothing can fit, the trigger is sent alone and the run says so", () => {
    const context = build({ model: model(4) });
    expect(context.turn.map((item) => item.text)).toEqual(["Ada: hello"]);
    expect(kinds(context)).toContain("overflow");
  });
});
