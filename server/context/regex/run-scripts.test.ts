import { expect, test } from "vitest";
import { type RegexScript, regexScriptSchema } from "./regex-schema.ts";
import { runScripts } from "./run-scripts.ts";

const script = (fields: Partial<RegexScript>) => regexScriptSchema.parse({ placements: ["user"], ...fields });
const said = (text: string, depth?: number) => ({ text, depth, placement: "user" as const });
const expand = (text: string) => text.replaceAll("{{char}}", "W.n").replace(/\{\{secret\}\}|<USER>/g, "LEAK");

test.each<[Partial<RegexScript>, string, string]>([
  [{ find: "a", replace: "x" }, "A a a", "A x a"],
  [{ find: "/a/gi", replace: "x" }, "A a a", "x x x"],
  [{ find: "/(a)(z)?(?<n>b)/", replace: "{{MATCH}} $0 $1 [$2$9] $<n> $&" }, "ab", "ab ab a [] b $&"],
  [{ find: "/\\*.*\\*/", replace: "*$0", trim: ["*", "{{char}}"] }, "*hi W.n*", "*hi "],
  [{ find: "/.+/", replace: "{{char}}: $0" }, "{{secret}} <USER> $1", "W.n: {{secret}} <USER> $1"],
  [{ find: "{{char}}", replace: "x" }, "W.n {{char}}", "W.n x"],
  [{ find: "{{char}}", replace: "x", macros: "expand" }, "Wan W.n", "x W.n"],
  [{ find: "/{{char}}$/m", replace: "x", macros: "escape" }, "Wan\nW.n", "Wan\nx"],
  [{ find: "/(?:)/g", replace: "-" }, "ab", "-a-b-"],
  [{ find: "/^./", replace: "" }, "😀", "\uFFFD"],
  [{ find: "a", replace: "x", enabled: false }, "a", "a"],
  [{ find: "a", replace: "x", placements: ["persona"] }, "a", "a"],
])("%j turns %j into %j", (fields, text, result) => {
  expect(runScripts([script(fields)], [said(text)], "stored", { expand })).toEqual({
    texts: [result],
    problems: [],
  });
});

test("scripts chain in order, each at its own stages", () => {
  const scripts = [
    script({ find: "$", replace: " stored" }),
    script({ find: "$", replace: " edit", runOnEdit: true }),
    script({ find: "$", replace: " prompt", promptOnly: true }),
    script({ find: "$", replace: " display", displayOnly: true }),
    script({ find: "$", replace: " both", promptOnly: true, displayOnly: true }),
  ];
  const at = (stage: "stored" | "prompt" | "display", edit = false) =>
    runScripts(scripts, [said("x")], stage, { edit }).texts[0];
  expect([at("stored"), at("stored", true), at("prompt"), at("display")]).toEqual([
    "x stored edit",
    "x edit",
    "x prompt both",
    "x display both",
  ]);
});

test("depth limits are inclusive, and -1 is none", () => {
  const within = (minDepth: number | null, maxDepth: number | null) =>
    runScripts(
      [script({ find: "o", replace: "x", minDepth, maxDepth })],
      [0, 1, 2, 3].map((depth) => said("o", depth)),
      "stored",
    ).texts.join("");
  expect([within(1, 2), within(null, 0), within(2, null), within(-1, -1)]).toEqual([
    "oxxo",
    "xooo",
    "ooxx",
    "xxxx",
  ]);
});

test("a failing script is reported once, changes nothing, and lets the next one run", () => {
  const scripts = [
    script({ name: "broken", find: "/(/" }),
    script({ name: "endless", find: "/(a+)+$/" }),
    script({ name: "fine", find: "!", replace: "?" }),
  ];
  const history = Array.from({ length: 100 }, (_, index) => said(`${"a".repeat(200 - index)}!`));
  const { texts, problems } = runScripts(scripts, history, "stored");
  expect(texts).toEqual(history.map(({ text }) => text.replace("!", "?")));
  expect(problems.map(({ script, kind }) => `${script.name} ${kind}`)).toEqual([
    "broken invalid",
    "endless stopped",
  ]);
});

test("output is bounded, for one text and for all together", () => {
  const grow = script({ find: "/.+/", replace: "$0".repeat(900) });
  const one = runScripts([grow, grow, grow], [said("a")], "stored");
  expect(one.texts[0]).toHaveLength(810_000);
  expect(one.problems).toMatchObject([{ kind: "too_large" }]);

  const all = runScripts([grow], Array(20).fill(said("a".repeat(1000))), "stored");
  expect(all.texts.filter((text) => text.length > 1000)).toHaveLength(4);
});
