import * as fc from "fast-check";
import { expect, test } from "vitest";
import { checkText } from "../../../e2e/fakes/telegram/check-text.ts";
import { thoughtSpoiler } from "../../../server/structure/thought-text.ts";
import { mention } from "../mention-tokens.ts";
import { asPlainText, toEntities } from "./to-entities.ts";

function shown(markdown, mayPing = []) {
  const { text, entities } = toEntities(markdown, mayPing);
  const marks = entities.map(({ type, offset, length, url, language }) =>
    [type, url, language, text.slice(offset, offset + length)].filter(Boolean).join(" "),
  );
  return [text, ...marks];
}

test.each([
  "a_b *c [d <e>",
  "<b>not bold</b> &amp; <script>",
  "[Bard]: https://example.com/a_b_c",
  "hello~ there~ and ~so~ on",
  "    four spaces\n\n\n3. a list\n---\n| a | b |",
  "mail ada@example.com, or see https://example.com/@ada",
  "[run this](javascript:alert(1))",
  "2 * 3 * 4",
  "```",
])("%j arrives as it was written", (text) => {
  expect(shown(text)).toEqual([text]);
});

test.each([
  [
    "😀 **bold *and* so** ~~no~~",
    ["😀 bold and so no", "bold bold and so", "italic and", "strikethrough no"],
  ],
  ["||a\n\nsecret **b**||", ["a\n\nsecret b", "spoiler a\n\nsecret b", "bold b"]],
  ["See:\n```python\n  x = `*a*`\n```\nDone", ["See:\n  x = `*a*`\nDone", "pre python   x = `*a*`"]],
  ["```\nunclosed\nyet", ["unclosed\nyet", "pre unclosed\nyet"]],
  ["# Title\n- one\n* two\n-# small", ["Title\n• one\n• two\nsmall", "bold Title", "italic small"]],
  ["> a\n> > `b`\nc", ["a\nb\nc", "blockquote a\nb", "code b"]],
  [">>> a\nb", ["a\nb", "blockquote a\nb"]],
  [
    "[the *map*](https://example.com/m)",
    ["the map", "text_link https://example.com/m the map", "italic map"],
  ],
  ["**a `b` c**", ["a b c", "bold a ", "code b", "bold  c"]],
  ["||the `key`||", ["the key", "spoiler the key"]],
  ["`/help` \\*not\\*", ["/help *not*"]],
])("%j is formatted", (markdown, expected) => {
  expect(shown(markdown)).toEqual(expected);
});

test("only those who may be pinged are", () => {
  const text = `${mention("1", "A*d]a")}, ${mention("2", "Bram")}, @some_body, @some\\_body and ||@hidden||`;
  expect(shown(text, ["1"])).toEqual([
    "A*d]a, Bram, @some_body, @some_body and ＠hidden",
    "text_link tg://user?id=1 A*d]a",
    "code @some_body",
    "code @some_body",
    "spoiler ＠hidden",
  ]);
  expect(shown("@**ad**min")[0]).toBe("＠admin");
  expect(asPlainText(`**${mention("1", "Ada")}** @bram`)).toEqual({ text: "**Ada** ＠bram", entities: [] });
});

test("thoughts stay under their spoiler, whatever they hold", () => {
  const { text, entities } = toEntities(
    thoughtSpoiler({ reasoning: "# a || b\n\n> c\n```d\n- @everyone" }, 4096),
    [],
  );
  expect(entities).toEqual([{ type: "spoiler", offset: 4, length: text.length - 4 }]);
});

test("any text gives what Telegram accepts, no longer than it was, with all of its words", async () => {
  const pieces = [
    "*",
    "**",
    "_",
    "~~",
    "||",
    "`",
    "\n```\n",
    "\n",
    "\n> ",
    "\n# ",
    " ",
    "[",
    "](https://9.99)",
    "\\",
    "😀",
    "@zzz",
    "<",
    ">",
    "word",
  ];
  await fc.assert(
    fc.property(fc.array(fc.constantFrom(...pieces), { maxLength: 30 }), (chosen) => {
      const markdown = `word${chosen.join("")}`;
      const { text, entities } = toEntities(markdown, []);
      checkText(text, entities);
      expect(text.length).toBeLessThanOrEqual(markdown.length);
      expect([text, ...entities.map(({ language }) => language)].join().match(/word/g)).toEqual(
        markdown.match(/word/g),
      );
    }),
    { seed: 1, numRuns: 2000 },
  );
});
