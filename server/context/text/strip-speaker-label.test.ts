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
  ["**Wren:** one\n**Wren:** two\n\n wren: three", "one\ntwo\n\nthree"],
  ["Wren:\nWren: one\nAda: two, Wren: three\nWre", "one\nAda: two, Wren: three\nWre"],
  ["Wren: see ```\nWren: code\n```\nWren: done", "see ```\nWren: code\n```\ndone"],
  ["Wren: Wren: is my label", "Wren: is my label"],
])("%j", (reply, expected) => {
  expect(stripSpeakerLabel(reply, "Wren")).toBe(expected);
});

test("holds text back only while it may become a label", () => {
  const shown = (text) => stripSpeakerLabel(text, "Wren", { streaming: true });
  expect(["W", "Wren", "Wren: H", "Wh", "H"].map(shown)).toEqual(["", "", "H", "Wh", "H"]);
  expect(["Wren: a\nWr", "Wren: a\nWry", "a\nWr"].map(shown)).toEqual(["a\n", "a\nWry", "a\nWr"]);
});

test("never retracts what it has shown", async () => {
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
    "\nWren:",
    "\n**Wren:** ",
    "`",
    "```",
    "x".repeat(80),
  );
  const growing = fc.property(
    fc.constantFrom("", "Wren: a"),
    fc.array(pieces, { maxLength: 8 }),
    (start, parts) => {
      const reply = start + parts.join("");
      let shown = "";
      for (let length = 0; length <= reply.length + 1; length++) {
        const next = stripSpeakerLabel(reply.slice(0, length), "Wren", { streaming: length <= reply.length });
        expect(next.slice(0, shown.length)).toBe(shown);
        shown = next;
      }
    },
  );
  await fc.assert(growing, { seed: 1, numRuns: 2000 });
});
