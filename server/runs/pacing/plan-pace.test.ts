import * as fc from "fast-check";
import { expect, test } from "vitest";
import { findBreaks } from "./find-breaks.ts";
import { cutAt, planPace } from "./plan-pace.ts";

const partsOf = (text: string) => cutAt(text, [...findBreaks(text), text.length]).map((part) => part.trim());

test.each([
  [["Hi!", "How are you?"], "\n\n"],
  [["Oh. The market was packed today!", "I met Dr. Quill by the fountain, e.g. twice.", "Guess what."], " "],
  [["今日は市場がとても混んでいて、歩くのも大変でした。", "でも楽しかったです。"], ""],
  [
    ["Try this:\n\n```py\nx = 1\n\n\nprint('One. Two is a long sentence. Three.')\n```", "Does it work?"],
    "\n\n",
  ],
  [
    [
      "You need:\n\n1. Flour, the finest that there is. Sift it.\n\n2. Eggs\n\n   Two will do.\n\n3. Milk",
      "Then bake.",
    ],
    "\n\n",
  ],
  [["It is all in [the long guide. Read it twice](https://example.com/a.B?c=D) now.", "Enjoy."], " "],
  [["*She looks up from the ledger at last. Her pen stops.*", "Well?"], " "],
  [['"I would not go there if I were you. Nobody does," she says.'], ""],
  [["||The butler did it, of course.\n\nWith the candlestick.||"], ""],
  [["````md\n```\n\nStill inside. This is the very same block.\n\n```\n````"], ""],
  [["```js\nlet unclosed = 1;\n\nlet more = 2;"], ""],
])("%j", (parts, between) => {
  expect(partsOf(parts.join(between))).toEqual(parts);
});

test("any text comes in at most five parts, with nothing lost and none of them blank", async () => {
  const piece = fc.constantFrom(
    "A sentence of some length here. ",
    "Hi! ",
    "\n",
    "\n\n",
    "- item\n",
    "```\n",
    "*",
    "😀",
  );
  await fc.assert(
    fc.property(fc.array(piece, { minLength: 1, maxLength: 80 }), (pieces) => {
      const text = `${pieces.join("")}end`;
      const parts = cutAt(text, [...findBreaks(text), text.length]);
      expect(parts.join("")).toBe(text);
      expect(parts.length).toBeLessThanOrEqual(5);
      expect(parts.filter((part) => !part.trim())).toEqual([]);
    }),
    { seed: 1, numRuns: 100 },
  );
});

test("the waits grow with length and the slider, shrink with urgency, and have a ceiling", () => {
  const total = (said: string, reply: string, scale = 1) => {
    const { readingMs, parts } = planPace(said, reply, scale);
    return parts.reduce((sum, { typingMs }) => sum + typingMs, readingMs);
  };
  const usual = total("Where is the key?", "Under the stair.");
  expect(total("Where is the key to the old cellar door?", "Under the stair.")).toBeGreaterThan(usual);
  expect(total("Where is the key?", "Under the third stair from the top.")).toBeGreaterThan(usual);
  expect(total("Where is the key?", "Under the stair.", 2)).toBe(2 * usual);
  for (const urgent of ["Quick, where is it", "WHERE IS THE KEY", "Where is the key?!"])
    expect(total(urgent, "Under the stair.")).toBeLessThan(usual / 2);
  expect(total("word ".repeat(5000), "A long sentence goes here. ".repeat(1000))).toBe(39_000);
});
