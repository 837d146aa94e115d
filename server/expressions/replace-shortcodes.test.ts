import { expect, test } from "vitest";
import { replaceShortcodes } from "./replace-shortcodes.ts";

const link = (text: string) =>
  replaceShortcodes(text, (name) => (["cat", "30"].includes(name) ? `[${name}]` : undefined));

test.each([
  ["Hi :cat:!", "Hi [cat]!"],
  [":cat::cat:", "[cat][cat]"],
  ["Look:dog:cat: and :dog:", "Look:dog[cat] and :dog:"],
  ["`code` :cat: `more`", "`code` [cat] `more`"],
  ["I <3 :cat: > dogs", "I <3 [cat] > dogs"],
  ["I am :30:", "I am [30]"],
])("%j becomes %j", (text, linked) => {
  expect(link(text)).toBe(linked);
});

test.each([
  "`:cat:`",
  "```js\n:cat:\n```",
  "```\nnever closed :cat:",
  "https://example.com/:cat:/x",
  "<:cat:123> <a:cat:123> <t:30:R>",
  "at 12:30:45",
  "\\:cat:",
])("%j stays", (text) => {
  expect(link(text)).toBe(text);
});
