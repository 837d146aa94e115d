import { expect, test } from "vitest";
import { accept, suggest, suggestNames, typingAt } from "./suggest.ts";

/** `|` is the caret. Gives the text after taking each suggestion. */
function completions(draft: string, paths: string[] = [], workspaces = ["rules"]) {
  const text = draft.replace("|", "");
  const typing = typingAt(text, draft.indexOf("|"));
  return (typing ? suggest(typing, { workspaces, paths }) : [])
    .map((suggestion) => accept(text, typing, suggestion))
    .map((taken) => `${taken.text.slice(0, taken.caret)}|${taken.text.slice(taken.caret)}`);
}

test("kinds are suggested where a reference can start, and only those that can work", () => {
  expect(completions("see @f|")).toEqual(["see @file:|", "see @folder:|"]);
  expect(completions("@di|f please")).toEqual(["@diff |please"]);
  expect(completions("@|", [], [])).toEqual(["@url:|", '@memory:"|"']);
  for (const draft of ["ada@f|", "@@f|", "`@f|`", "@Mira|", "@git|", "@file:a.md |", "@url:a|"]) {
    expect(completions(draft, ["a.md"])).toEqual([]);
  }
});

test("paths go on into folders, and are quoted where they need it", () => {
  expect(completions("@file:my|", ["my notes/", "army.md", "stale.md"])).toEqual([
    '@file:"my notes/|"',
    "@file:army.md |",
  ]);
  expect(completions('@file:"my notes/|"?', ["my notes/", "my notes/a.md"])).toEqual([
    '@file:"my notes/a.md" |?',
  ]);
  expect(completions("@folder:docs/|", ["docs/a.md", "docs/old/"])).toEqual([
    "@folder:docs/ |",
    "@folder:docs/old/|",
  ]);
  expect(completions("@file:a.md|", ["a.md", "a.md.txt"])).toEqual([]);
  expect(completions("@git:|", [], ["app", "site"])).toEqual(["@git:app |", "@git:site |"]);
});

test("in a room, a name is completed too", () => {
  const typing = typingAt("Well, @m", 8);
  const [mira, ...others] = suggestNames(typing, ["Wren", "Mira Vale"]);
  expect(others).toEqual([]);
  expect(accept("Well, @m", typing, mira).text).toBe("Well, @Mira Vale ");
  expect(suggestNames(typingAt("@file:m", 7), ["Mira"])).toEqual([]);
});
