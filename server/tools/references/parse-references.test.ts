import * as fc from "fast-check";
import { expect, test } from "vitest";
import { parseReferences, writeReference } from "./parse-references.ts";

test.each([
  ["see @file:src/a.ts, and @folder:docs.", ["file src/a.ts", "folder docs"]],
  ['@memory:"the red door" @file:“my notes.md”!', ["memory the red door", "file my notes.md"]],
  ["(@url:https://a.example/Troupe_(play)).", ["url https://a.example/Troupe_(play)"]],
  ["**@url:<https://a.example/?q=@git>**", ["url https://a.example/?q=@git"]],
  ["@git, @Diff: why? @staged:site @folder:.", ["git ", "diff ", "staged site", "folder ."]],
  ["请看@file:笔记.md，好吗", ["file 笔记.md"]],
  ["@@file:a @@git @@@diff", []],
  ["ada@git.example josé@diff me+@file:a https://a.example/@git @git.example", []],
  ['<@123> @github @different @git-lab @everyone @file @file: @url:""', []],
  ["`@git` ``a ` @diff`` ```\n@file:a\n``` @staged", ["staged "]],
  ["~~~\n@git\n~~~\nit`s @diff\n```js\n@file:unclosed", ["diff "]],
])("%j", (text, expected) => {
  expect(parseReferences(text).map(({ kind, value }) => `${kind} ${value}`)).toEqual(expected);
});

test("a reference knows its place, and reads back as it was written", async () => {
  const text = 'Is @file:"a b.md" in @diff? See @url:a.example.';
  const spans = parseReferences(text).map(({ start, end }) => text.slice(start, end));
  expect(spans).toEqual(['@file:"a b.md"', "@diff", "@url:a.example"]);

  const names = fc.string({ minLength: 1 }).filter((name) => name === name.trim());
  await fc.assert(
    fc.property(names, (value) => {
      expect(parseReferences(writeReference({ kind: "file", value }))).toMatchObject([
        { kind: "file", value },
      ]);
    }),
    { seed: 1, numRuns: 100 },
  );
});
