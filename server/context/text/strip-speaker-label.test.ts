import * as fc from "fast-check";
import { expect, test } from "vitest";
import { stripSpeakerLabel } from "./strip-speaker-label.ts";

test.each([
  ["Wren: Hello", "Hello"],
  ["\n **wren:** Hello", "Hello"],
  ["**Wren**: *waves*", "*waves*"],
  ["[ref_12] Wren: Hello", "Hello"],
  ['Wren (replying to Ada, "hi"): Hello', "Hello"],
  ["Wren", "Wren"],
  ["Wren waves: hello", "Wren waves: hello"],
  ["Ada: Hello", "Ada: Hello"],
  ["Hello\nWren: again", "Hello\nWren: again"],
])("%j", (reply, expected) => {
  expect(stripSpeakerLabel(reply, "Wren")).toBe(expected);
});

test("holds text back only while it may become a label", () => {
  const shown = (text) => stripSpeakerLabel(text, "Wren", { streaming: true });
  expect(["W", "Wren", "Wren: H", "Wh", "H"].map(shown)).toEqual(["", "", "H", "Wh", "H"]);
});

test("never retracts what it has shown", () => {
  const pieces = fc.constantFrom(
    "Wren",
    "wr",
    ":",
    "**",
    " ",
    "\n",
    "[",
    "]",
    "[ref_1]",
    " (replying to ",
    "):",
    "hi",
    "x".repeat(80),
  );
  const growing = fc.property(fc.array(pieces, { maxLength: 8 }), (parts) => {
    const reply = parts.join("");
    let shown = "";
    for (let length = 0; length <= reply.length + 1; length++) {
      const next = stripSpeakerLabel(reply.slice(0, length), "Wren", { streaming: length <= reply.length });
      expect(next.slice(0, shown.length)).toBe(shown);
      shown = next;
    }
  });
  fc.assert(growing, { seed: 1, numRuns: 2000 });
});
