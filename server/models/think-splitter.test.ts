import * as fc from "fast-check";
import { expect, test } from "vitest";
import { ThinkSplitter } from "./think-splitter.ts";

function split(chunks, cutShort = false) {
  const streamed = { text: "", reasoning: "" };
  const splitter = new ThinkSplitter(({ type, text }) => {
    streamed[type] += text;
  });
  for (const chunk of chunks) splitter.push(chunk);
  splitter.end({ cutShort });
  return { text: splitter.text, reasoning: splitter.reasoning, streamed };
}

function* everyCut(whole) {
  yield [...whole];
  for (let first = 0; first <= whole.length; first++) {
    for (let second = first; second <= whole.length; second++) {
      yield [whole.slice(0, first), whole.slice(first, second), whole.slice(second)];
    }
  }
}

test.each([
  ["<think>hm</think>Hello", "Hello", "hm"],
  ["\n<thinking>a < b\n</thinking>\n\nHello", "Hello", "a < b\n"],
  ["One <THINK>a</THINK>two <think>b</think>three", "One two three", "ab"],
  ["<think>never closed", "", "never closed"],
  ["<think>```\ncode</think>Hi <think>more</think>", "Hi ", "```\ncodemore"],
  ["```\nx\n```\n<think>hm</think>Done", "```\nx\n```\nDone", "hm"],
  ["```x``` <think>hm</think>y\n<think>!</think>", "```x``` y\n", "hm!"],
  ["It`s <think>hm</think>fine\n`a`", "It`s fine\n`a`", "hm"],
  ["<think>a</think>Hi\n</think>", "Hi\n", "a"],
])("%j is parted wherever it is cut", (whole, text, reasoning) => {
  for (const chunks of everyCut(whole)) {
    expect(split(chunks)).toEqual({ text, reasoning, streamed: { text, reasoning } });
  }
});

test.each([
  "```xml\n<think>kept</think>\n```",
  "~~~\n```\n<think>kept</think>\n~~~",
  "````\n```\n<thinking>kept\n````",
  "- ```\n  <think>kept</think>\n",
  "Write `<think>` and `</think>`",
  "Use ``a ` <think>`` here",
  "  1 < 2, <thin ice>, <thinker> <",
  "End it with </think> then.",
])("%j stays as it is wherever it is cut", (text) => {
  for (const chunks of everyCut(text)) {
    expect(split(chunks)).toEqual({ text, reasoning: "", streamed: { text, reasoning: "" } });
  }
});

test("a reply stopped at any offset of a thought shows nothing of it", () => {
  const thought = "<thinking>secret</thinking>";
  for (let offset = 0; offset <= thought.length; offset++) {
    expect(split(["Hi ", thought.slice(0, offset)], true).streamed.text).toBe("Hi ");
  }
});

test("a thought that the chat template opened is kept out of the final text", () => {
  for (const chunks of everyCut("Let me see.\n</think>\n\nFour.")) {
    expect(split(chunks)).toMatchObject({ text: "Four.", reasoning: "Let me see.\n" });
  }
});

test("plain text is passed on at once", () => {
  const deltas = [];
  new ThinkSplitter((delta) => deltas.push(delta)).push("One\ntwo <3 `x <th");
  expect(deltas).toEqual([{ type: "text", text: "One\ntwo <3 `x " }]);
});

test("the result never depends on the cuts", async () => {
  const piece = fc.constantFrom("<think>", "</think>", "<thinking>", "<", "`", "```", "~~~", "\n", " ", "a");
  await fc.assert(
    fc.property(fc.array(piece, { maxLength: 20, size: "max" }), (pieces) => {
      const whole = pieces.join("");
      expect(split([...whole])).toEqual(split([whole]));
    }),
    { seed: 7, numRuns: 3000 },
  );
});
