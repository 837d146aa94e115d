import { expect, test } from "vitest";
import { describeDecision, explainPrefixBreak } from "./index.ts";
import { build, longChat } from "./test-chat.ts";
import { carded, presetOf } from "./test-imports.ts";

const scripted = (script, messages) => {
  const regexScripts = [
    { name: "Fade", find: "line", promptOnly: true, placements: ["user", "persona"], ...script },
  ];
  return build({ messages, preset: presetOf([], { regexScripts }) }).turn;
};

test.each([
  [{ minDepth: 6 }, "the regex script “Fade”"],
  [{ maxDepth: 6 }, "the regex script “Fade”"],
  [{ minDepth: 6, find: ".+" }, "a regex script"],
  [{ maxDepth: 9, find: ".+", placements: ["persona"] }, "a regex script"],
])("a script with %o is blamed for the message that crosses its limit", (script, named) => {
  expect(explainPrefixBreak(scripted(script, longChat(19)), scripted(script, longChat(22)))).toMatchObject({
    cause: "regex-depth",
    sentence: expect.stringContaining(named),
  });
});

test("an edit is still an edit under such a script", () => {
  const edited = longChat(22).map((each) => (each.id === "m1" ? { ...each, text: "changed" } : each));
  const [before, after] = [longChat(19), edited].map((messages) => scripted({ minDepth: 6 }, messages));
  expect(explainPrefixBreak(before, after).cause).toBe("edited-message");
});

const overridden = (content, systemPrompt, chance) =>
  build(
    {
      persona: carded({ systemPrompt }),
      systemPrompt: null,
      preset: presetOf([{ id: "main", name: "Main", content }]),
    },
    { random: () => chance },
  );
const RANDOM = "Be {{random::glad::sad}}.";

test.each([
  [RANDOM, RANDOM, "{{original}} Rhyme.", "A random macro in “Main”, which the card quotes"],
  ["Be.", "Be.", `{{original}} ${RANDOM}`, "A random macro in “The card's system prompt”"],
  ["Be.", "Act.", "{{original}} Rhyme.", "“Main”, which the card quotes with {{original}}, was edited"],
])("main %j, then %j, under the override %j", (first, second, override, sentence) => {
  const [before, after] = [overridden(first, override, 0), overridden(second, override, 0.9)];
  expect(explainPrefixBreak(before.turn, after.turn).sentence).toContain(sentence);
});

test("the warning names the quoted prompt too, with a preset or without", () => {
  const native = build({ persona: carded({ systemPrompt: "{{original}}!" }), systemPrompt: RANDOM });
  expect(
    [overridden(RANDOM, "{{original}}!", 0), native].map(({ decisions }) =>
      decisions.map(describeDecision).at(-1),
    ),
  ).toEqual([
    expect.stringMatching(/^“Main” has a random macro/),
    expect.stringMatching(/^“System prompt” has a random macro/),
  ]);
});
