import { expect, test } from "vitest";
import { explainPrefixBreak } from "./index.ts";
import { build, chat, GROUP } from "./test-chat.ts";
import { book, carded, presetOf } from "./test-imports.ts";

const messages = chat("Ada: 1", "Wren: 2", "Ada: a ghost");
const ghost = (content, more) => ({ content, keys: ["ghost"], ...more });
const outline = ({ turn }) =>
  turn.filter(({ tag }) => tag !== "PARTICIPANTS" && tag !== "CLOCK").map(({ text }) => text);
const EXACT = { placement: "exact" };

test("steady entries go to the system zone and the others to the slot, with identity macros only", () => {
  const lorebooks = book(
    { content: "Always {{user}} {{time}}", alwaysOn: true, position: "depth" },
    ghost("<USER> sees {{char}}", { title: "Ghost", sticky: 2 }),
    { content: "Never", keys: ["absent"] },
  );
  const context = build({ messages, lorebooks, conversation: GROUP });
  expect(context.turn.filter(({ loreKeys }) => loreKeys)).toMatchObject([
    { zone: "system", text: "Always User {{time}}" },
    { zone: "tail-slot", text: "Ada sees Wren", label: "Ghost", sources: { personIds: ["ada"] } },
  ]);
  expect(context.decisions).toEqual([]);

  const later = { lorebooks, messages: chat("Ada: 1", "Wren: 2", "Ada: 3", "Ada: 4") };
  expect(build({ ...later, loreTimers: context.lore.timers }).tags).toContain("LORE_ACTIVATED");
  expect(build(later).tags).not.toContain("LORE_ACTIVATED");
});

const EVERYWHERE = {
  messages,
  loreSettings: EXACT,
  persona: carded({ scenario: "Stage", examples: "{{char}}: Own" }),
  serverNote: { text: "Note", depth: 2 },
  lorebooks: book(
    ghost("Before 2", { order: 2 }),
    ghost("Before 1", { order: 1 }),
    ghost("After", { position: "after" }),
    ghost("Above", { position: "above-note" }),
    ghost("Below", { position: "below-note" }),
    ghost("Deep", { position: "depth", depth: 1, role: "user" }),
    ghost("{{char}}: First", { position: "before-examples" }),
    ghost("{{char}}: Last", { position: "after-examples" }),
  ),
};

test("exact placement follows each position, and warns of the cache", () => {
  const context = build(EVERYWHERE);
  expect(
    outline(context)
      .filter((text) => !/example/i.test(text))
      .join("|"),
  ).toBe(
    "Be kind.|Before 1|Before 2|You are Wren.|Scenario: Stage|After|First|Own|Last|Ada: 1|Above|Note|Below|2|Deep|Ada: a ghost",
  );
  expect(context.decisions).toEqual([{ kind: "lore-above-boundary" }]);
  const quiet = build({ ...EVERYWHERE, messages: chat("Ada: 1") });
  expect(explainPrefixBreak(quiet.turn, context.turn).cause).toBe("lore");
});

test("under a preset it goes to the markers, in the preset's format", () => {
  const preset = presetOf(["worldInfoAfter", "charDescription", { id: "worldInfoBefore", role: "user" }], {
    formats: { lore: "[{{char}} knows: {0}]" },
  });
  const context = build({ ...EVERYWHERE, systemPrompt: null, preset });
  expect(outline(context).slice(0, 3)).toEqual([
    "[Wren knows: After]",
    "You are Wren.",
    "[Wren knows: Before 1\nBefore 2]",
  ]);
  expect(context.lore.verdicts.filter(({ key }) => key)).toHaveLength(8);

  const slot = build({ messages, preset, lorebooks: book(ghost("Boo")) });
  expect(slot.turn.find(({ zone }) => zone === "tail-slot").text).toBe("[Wren knows: Boo]");
});

test("an entry that fired but found no place says why", () => {
  const context = build({
    messages,
    model: { contextWindow: 1000, maxOutputTokens: 10 },
    preset: presetOf([{ content: "({{outlet::used}})" }, { id: "worldInfoAfter", enabled: false }]),
    lorebooks: book(
      ghost("Shown", { position: "outlet", outlet: "used" }),
      ghost("Unused", { position: "outlet", outlet: "other" }),
      ghost("Off", { position: "after" }),
      ghost("long ".repeat(1000), { ignoreBudget: true }),
    ),
  });
  expect(context.texts("PRESET_PROMPT")).toEqual(["(Shown)"]);
  expect(context.lore.verdicts.map(({ key, why }) => key ?? why.split("because ").at(-1))).toEqual([
    "book:0",
    "no prompt uses its outlet.",
    "the preset has switched its place off.",
    "the model's window had no room for it.",
  ]);
});

test("an entry meant for the examples reads as one in the slot and the system zone", () => {
  const context = build({
    messages,
    lorebooks: book(
      ghost("<START>\n{{user}}: Boo\n<start>\n{{char}}: Eek", { position: "before-examples" }),
      { content: "{{char}}: Hm", position: "after-examples", alwaysOn: true },
      ghost("A plain fact", { position: "after-examples", order: 200 }),
    ),
  });
  const heading = "An example of how Wren talks. It did not really happen:";
  expect(context.texts("LORE_ALWAYS_ON")).toEqual([`${heading}\nWren: Hm`]);
  expect(context.texts("LORE_ACTIVATED")).toEqual([
    `${heading}\nAda: Boo\n\n${heading}\nWren: Eek`,
    "A plain fact",
  ]);
});
