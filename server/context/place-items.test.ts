import { describe, expect, test } from "vitest";
import { build, chat, longChat, WREN } from "./test-chat.ts";

const belowSlot = ({ outline }) => outline.slice(outline.indexOf("CLOCK") + 1);
const withSamples = (...pairs) => ({
  ...WREN,
  sampleDialogues: pairs.map(([user, persona]) => ({ user, persona })),
});

describe("the tail slot", () => {
  test("sits above the last four speaker turns, with the boundary just above it", () => {
    const context = build({
      messages: chat("Ada: 1", "Wren: 2", "Ada: 3", "Ada: 4", "Bo: 5", "Wren: 6", "Ada: 7"),
    });
    expect(belowSlot(context)).toEqual(["Ada: 3", "Ada: 4", "Bo: 5", "6", "Ada: 7"]);
    expect(context.turn.filter((item) => item.cacheBoundary).map((item) => item.text)).toEqual(["2"]);
  });

  test("counts turns by author id, not by display name", () => {
    const as = (id, name) => [`x: ${id}`, { author: { id, name, kind: "person" } }];
    const messages = chat(
      as("a", "Sam"),
      as("b", "Sam"),
      as("c", "Sam"),
      as("d", "Di"),
      as("d", "Renamed"),
      as("e", "Sam"),
    );
    expect(belowSlot(build({ messages }))).toEqual(["Sam #2: b", "Sam #3: c", "Di: d", "Di: d", "Sam #4: e"]);
  });

  test("takes a notice neither for a turn nor for the end of one", () => {
    const messages = chat(
      "Bo: 0",
      "Ada: 1",
      "notice: x",
      "Ada: 2",
      "Wren: 3",
      "notice: y",
      "Bo: 4",
      "Ada: 5",
    );
    expect(belowSlot(build({ messages }))[0]).toBe("Ada: 1");
  });

  test("lets sample dialogues supply the missing turns", () => {
    const context = build({ persona: withSamples(["q1", "a1"], ["q2", "a2"]) });
    expect(belowSlot(context)).toEqual(["a1", "Ada: q2", "a2", "DIALOGUE_SAMPLE", "Ada: hello"]);
  });

  test("counts persona-only samples in a row as one turn", () => {
    const context = build({ persona: withSamples(["q0", "a0"], ["q1", "a1"], ["", "a2"], ["", "a3"]) });
    expect(belowSlot(context).slice(0, 5)).toEqual(["a0", "Ada: q1", "a1", "a2", "a3"]);
  });

  test("borrows no samples that a preset moved away from the history", () => {
    const preset = (items) =>
      items.toSorted((a, b) => Number(b.tag === "DIALOGUE_SAMPLE") - Number(a.tag === "DIALOGUE_SAMPLE"));
    expect(belowSlot(build({ persona: withSamples(["q", "a"]), preset }))).toEqual(["Ada: hello"]);
  });

  test("sits above the earliest turn when there are too few", () => {
    const context = build({ messages: chat("Ada: 1", "Wren: 2", "Ada: 3") });
    expect(context.outline).toEqual(["CLOCK", "Ada: 1", "2", "Ada: 3"]);
    expect(context.turn.find((item) => item.cacheBoundary)?.tag).toBe("PARTICIPANTS");
  });
});

describe("context notes", () => {
  const dialogueBelow = (turn, tag) =>
    turn.slice(turn.findIndex((item) => item.tag === tag)).filter((item) => item.speakerId);

  test.each([
    [0, 0],
    [1, 1],
    [4, 4],
    [7, 7],
    [99, 10],
    [-1, 0],
  ])("at depth %i, %i messages follow", (depth, following) => {
    const { turn } = build({
      messages: longChat(10),
      persona: withSamples(["q", "a"]),
      channelNote: { text: "n", depth },
    });
    expect(dialogueBelow(turn, "NOTE_CHANNEL")).toHaveLength(following);
  });

  test("count items rather than turns, and do not shift each other", () => {
    const context = build({
      messages: chat("Ada: 1", "Ada: 2", "Ada: 3"),
      serverNote: { text: "n", depth: 1 },
      channelNote: { text: "n", depth: 2 },
      persona: { ...WREN, contextNote: { text: "n", depth: 1 } },
    });
    expect(belowSlot(context)).toEqual([
      "Ada: 1",
      "NOTE_CHANNEL",
      "Ada: 2",
      "NOTE_SERVER",
      "NOTE_PERSONA",
      "Ada: 3",
    ]);
  });

  test("draw a warning only when they are deeper than the slot", () => {
    const decisionsAt = (depth) =>
      build({ messages: longChat(10), serverNote: { text: "n", depth } }).decisions;
    expect(decisionsAt(4)).toEqual([]);
    expect(decisionsAt(5)).toEqual([{ kind: "insert-above-boundary", tag: "NOTE_SERVER", depth: 5 }]);
  });
});

describe("a short-term-memory depth", () => {
  const at = (shortTermMemoryDepth) =>
    build({ messages: longChat(10), shortTermMemories: [{ text: "x" }], shortTermMemoryDepth });

  test("can bring the memory nearer the end", () => {
    const context = at(1);
    expect(context.memoryInjectionItems).toHaveLength(1);
    expect(context.outline.slice(-2)).toEqual(["SHORT_TERM_MEMORY", "Ada: line 9"]);
  });

  test("cannot lift it above the slot", () => {
    expect(at(8).memoryInjectionItems).toEqual([]);
    expect(at(8).outline).toEqual(at(null).outline);
  });
});
