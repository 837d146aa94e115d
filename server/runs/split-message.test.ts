import * as fc from "fast-check";
import { describe, expect, it } from "vitest";
import { splitMessage } from "./split-message.ts";

const isFence = (line) => /^\s*```/.test(line);
const linesOf = (pieces) => pieces.flatMap((piece) => piece.split("\n"));
const wordsOf = (pieces) =>
  linesOf(pieces)
    .filter((line) => !isFence(line))
    .flatMap((line) => line.split(/\s+/))
    .filter(Boolean);

describe("splitMessage", () => {
  it("keeps 2,000 characters in one message and splits 2,001 between words", () => {
    const text = `${"word ".repeat(399)}final`;
    expect(splitMessage(text, 2000)).toEqual([text]);
    expect(splitMessage(`${text}e`, 2000)).toEqual(["word ".repeat(399).trim(), "finale"]);
  });

  it("makes no message of blank text", () => {
    expect(splitMessage(" \n\t\n", 2000)).toEqual([]);
    expect(splitMessage(`a${"\n".repeat(50)}${" ".repeat(50)}b`, 10).map((p) => p.trim())).toEqual([
      "a",
      "b",
    ]);
  });

  it.each([
    ["a paragraph", "One two three four.\n\nFive.\nSix seven eight", "One two three four."],
    ["a line", "One two three four\nFive. Six seven eight", "One two three four"],
    ["a sentence", "One two three four. Five six seven eight", "One two three four."],
    [
      "a word, when the paragraph is tiny",
      "Hi\n\none two three four five six seven",
      "Hi\n\none two three four five",
    ],
    ["a Japanese sentence", `${"あ".repeat(20)}。${"い".repeat(20)}`, `${"あ".repeat(20)}。`],
  ])("breaks after %s", (_, text, first) => {
    expect(splitMessage(text, 30)[0]).toBe(first);
  });

  it.each(["[the long guide](https://a.io/b)", "<t:1700000000:R>", "`npm run dev`", "||he was dead||"])(
    "keeps %s whole",
    (token) => {
      expect(splitMessage(`${"x".repeat(30)} ${token}`, 40)).toEqual(["x".repeat(30), token]);
      expect(splitMessage(`${"x".repeat(30)}${token}`, 40)).toEqual(["x".repeat(30), token]);
    },
  );

  it("cuts between graphemes when there is no other break", () => {
    const family = "👨‍👩‍👧‍👦";
    expect(splitMessage(family.repeat(5), 25)).toEqual([family.repeat(2), family.repeat(2), family]);
  });

  it("reopens a long code block with its language and keeps every line", () => {
    const code = Array.from({ length: 300 }, (_, n) => `${"    ".repeat(n % 4)}value_${n} = compute(${n})`);
    const pieces = splitMessage(["```python", ...code, "```"].join("\n"), 2000);
    expect(pieces.length).toBeGreaterThan(3);
    for (const piece of pieces) {
      expect(piece).toMatch(/^```python\n[^`]+\n```$/);
      expect(piece.length).toBeLessThanOrEqual(2000);
    }
    expect(linesOf(pieces).filter((line) => !isFence(line))).toEqual(code);
  });

  it("takes a shorter fence inside a block for code, and closes a block that was left open", () => {
    expect(splitMessage("````md\n```js\nlet a = 1;\n```\nsome more text", 34)).toEqual([
      "````md\n```js\nlet a = 1;\n```\n````",
      "````md\nsome more text\n````",
    ]);
  });

  it("refuses a limit that no text can meet", () => {
    expect(() => splitMessage("hello", 0)).toThrow(/at least 2/);
  });

  it("keeps every word, and balances every fence, in any document", async () => {
    const word = fc.oneof(fc.stringMatching(/^[a-z]{1,12}[.,]?$/), fc.constantFrom("<@123456>", "🇩🇪👍🏽"));
    const line = fc.array(word, { minLength: 1, maxLength: 30 }).map((words) => words.join(" "));
    const code = fc.array(line, { minLength: 1 }).map((lines) => `\`\`\`ts\n  ${lines.join("\n  ")}\n\`\`\``);
    const document = fc.array(fc.oneof(line, code, fc.constant(""))).map((parts) => parts.join("\n"));
    await fc.assert(
      fc.property(document, fc.integer({ min: 40, max: 400 }), (text, limit) => {
        const pieces = splitMessage(text, limit);
        expect(wordsOf(pieces)).toEqual(wordsOf([text]));
        for (const piece of pieces) {
          expect(piece.length).toBeLessThanOrEqual(limit);
          expect(wordsOf([piece])).not.toEqual([]);
          expect(linesOf([piece]).filter(isFence).length % 2).toBe(0);
        }
      }),
      { seed: 7, numRuns: 300 },
    );
  });

  it("fits any text into any limit and loses nothing", async () => {
    const unit = fc.constantFrom(
      "a",
      " ",
      "\n",
      "\r\n",
      "```",
      "\n```\n",
      "<",
      ">",
      "😀",
      "\u0301",
      "。",
      ". ",
    );
    const visible = (text) => text.replace(/[\s`]/g, "");
    await fc.assert(
      fc.property(
        fc.string({ unit, maxLength: 200, size: "max" }),
        fc.integer({ min: 2, max: 60 }),
        (text, limit) => {
          const pieces = splitMessage(text, limit);
          // The rest of an opening fence's line is repeated with it, so the pieces may hold more than the text.
          const rest = [...visible(text)];
          for (const character of visible(pieces.join(""))) if (character === rest[0]) rest.shift();
          expect(rest).toEqual([]);
          expect(
            pieces.filter((piece) => !piece.trim() || piece.length > limit || !piece.isWellFormed()),
          ).toEqual([]);
        },
      ),
      { seed: 7, numRuns: 1000 },
    );
  });
});
