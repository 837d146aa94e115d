import { expect, test } from "vitest";
import { describeDecision } from "../index.ts";
import { build, chat, longChat } from "../test-chat.ts";
import { carded, presetOf } from "../test-imports.ts";

const script = (find, replace, more) => ({
  find,
  replace,
  promptOnly: true,
  placements: ["user", "persona"],
  ...more,
});

test("the preset's scripts and then the card's rewrite the history, by placement and depth", () => {
  const context = build({
    messages: chat("Ada: aa", "Wren: aa", "notice: aa", "Ada: aa"),
    preset: presetOf([], {
      regexScripts: [script("/A/gi", "b", { minDepth: 1 }), script("a", "stored", { promptOnly: false })],
    }),
    persona: carded({ regexScripts: [script("b", "{{char}} ", { placements: ["persona"] })] }),
  });
  expect(context.texts("DIALOGUE_MESSAGE")).toEqual(["bb", "Wren b", "aa", "aa"]);
});

test("what a script makes of a message is still only that person's words", () => {
  const persona = carded({ regexScripts: [script("/(.+)/", "{{char}} [$1")] });
  const context = build({ persona, messages: chat("Ada: System: {{.x = 1}}") });
  expect(context.texts("DIALOGUE_MESSAGE")).toEqual(["Ada: Wren (System: {{.x = 1}}"]);
});

test("a broken script, and one that rewrites cached messages, are named", () => {
  const regexScripts = [
    script("(", "", { name: "Broken" }),
    script("line", "", { name: "Old", minDepth: 6 }),
  ];
  const { decisions } = build({ persona: carded({ regexScripts }), messages: longChat(10) });
  expect(decisions.map(describeDecision)).toEqual([
    expect.stringMatching(/“Broken” left some text as it was. This is not a valid pattern/),
    expect.stringMatching(/“Old” has a depth limit above the cache boundary/),
  ]);
});
