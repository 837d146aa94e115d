import { expect, test } from "vitest";
import { regexScriptSchema } from "../regex/regex-schema.ts";
import { testBook, testTurn } from "./test-lore.ts";

const on = { alwaysOn: true };
const keyed = { keys: ["mill"] };
const words = (count: number) => Array(count).fill("word").join(" ");

test("filters hold an entry back and say so", () => {
  const { fired, why } = testTurn(
    {
      off: { ...keyed, enabled: false },
      offAndOn: { ...on, enabled: false },
      swipe: { ...on, triggers: ["swipe"] },
      normal: { ...on, triggers: ["normal"] },
      other: { ...on, characterFilter: { names: ["Moss"] } },
      notOther: { ...on, characterFilter: { names: ["Moss"], exclude: true } },
      tagged: { ...on, characterFilter: { tags: ["fantasy"] } },
      notTagged: { ...on, characterFilter: { tags: ["fantasy"], exclude: true } },
      here: { ...on, channelIds: ["100"] },
      elsewhere: { ...on, channelIds: ["200"] },
      empty: { ...on, content: " " },
      nowhere: { ...on, position: "outlet" },
    },
    "mill",
  );
  expect(fired).toEqual(["normal", "notOther", "tagged", "here"]);
  expect(why.off).toBe("The key “mill” is in the last message, but it is turned off.");
  expect(why.elsewhere).toBe("It is always on, but it is limited to other channels.");
  expect(why.empty).toBe("It is always on, but it has no text.");
  expect(why.offAndOn).toBeUndefined();
});

test("a chance is rolled once, however often the key turns up", () => {
  const entries = {
    a: { ...keyed, probability: 30 },
    b: { ...on, content: "the mill" },
    c: { ...keyed, probability: 0, useProbability: false },
  };
  const rolls = [0.3, 0];
  const missed = testTurn(entries, "mill", { random: () => rolls.shift() });
  expect(missed.fired).toEqual(["b", "c"]);
  expect(missed.why.a).toContain("missed its 30% chance");
  expect(testTurn(entries, "mill", { random: () => 0.29 }).fired).toEqual(["a", "b", "c"]);
  expect(testTurn({ a: { ...on, probability: 0 } }, "", { random: () => 0 }).fired).toEqual([]);
});

test("a group keeps one entry: by score, by override, or by a weighted draw", () => {
  const member = { ...keyed, group: "weather" };
  const drawn = (draw: number) =>
    testTurn({ sun: { ...member, groupWeight: 10 }, rain: { ...member, groupWeight: 90 } }, "mill", {
      random: () => draw,
    });
  expect([drawn(0.09).fired, drawn(0.1).fired]).toEqual([["sun"], ["rain"]]);
  expect(drawn(0.5).why.sun).toContain("but “rain” won its group “weather”");

  const entries = {
    low: { ...member, groupOverride: true, order: 1 },
    high: { ...member, groupOverride: true, order: 2 },
    best: { ...member, keys: ["mill", "pond"], order: 3 },
  };
  expect(testTurn(entries, "mill pond").fired).toEqual(["high"]);
  expect(testTurn(entries, "mill pond", { settings: { groupScoring: true } }).fired).toEqual(["best"]);
  const later = {
    first: { ...member, group: "a, b", content: "pond" },
    second: { keys: ["pond"], group: "b", groupOverride: true },
  };
  expect(testTurn(later, "mill").fired).toEqual(["first"]);
});

test("entries set off others, within their own limits and the settings'", () => {
  const entries = {
    a: { ...keyed, content: "{{char}} pond" },
    b: { keys: ["pond"], content: "heron" },
    c: { keys: ["/heron/"], content: "fish", preventRecursion: true },
    both: { ...keyed, secondaryKeys: ["heron"] },
    name: { keys: ["wren"] },
    fish: { keys: ["fish"] },
    deaf: { keys: ["pond"], excludeRecursion: true },
  };
  const { fired, why } = testTurn(entries, "mill");
  expect(fired).toEqual(["a", "b", "c", "both", "name"]);
  expect(why.b).toBe("The key “pond” is in the entry “a”.");
  expect(testTurn(entries, "mill", { settings: { maxSteps: 1 } }).fired).toEqual(["a"]);
  expect(testTurn(entries, "mill", { settings: { maxSteps: 2 } }).fired).toEqual(["a", "b", "name"]);
});

test("levels of delayed recursion open in turn", () => {
  const entries = {
    a: keyed,
    one: { ...keyed, delayUntilRecursion: 1 },
    five: { ...keyed, delayUntilRecursion: 5 },
  };
  expect(testTurn(entries, "mill").fired).toEqual(["a", "one", "five"]);
  expect(testTurn(entries, "mill", { settings: { maxSteps: 3 } }).fired).toEqual(["a", "one"]);
  expect(testTurn({ one: entries.one }, "mill").why.one).toContain("waits for other entries");
});

test("a chain of 5,000 entries is followed to its end", () => {
  const chain = Array.from({ length: 5000 }, (_, n) => [
    `e${n}`,
    { keys: [`link${n}`], content: `link${n + 1}` },
  ]);
  expect(testTurn(Object.fromEntries(chain), "link0").fired).toHaveLength(5000);
});

test("the scan deepens until enough entries have fired", () => {
  const entries = { a: { keys: ["one"] }, b: { keys: ["/two/"] }, c: { keys: ["three"] } };
  const said = ["one", "two", "three", "x", "y"];
  expect(testTurn(entries, said).fired).toEqual([]);
  expect(testTurn(entries, said, { settings: { minActivations: 2 } }).fired).toEqual(["b", "c"]);
  expect(testTurn(entries, said, { settings: { minActivations: 9 } }).fired).toEqual(["a", "b", "c"]);
});

test("the entry that reaches the budget goes with all later ones, and recursion ends", () => {
  const entries = {
    first: { ...keyed, order: 9, content: "pond word" },
    big: { ...keyed, order: 8, content: words(8) },
    small: { ...keyed, order: 7 },
    exempt: { ...keyed, order: 6, ignoreBudget: true },
    next: { keys: ["pond"], ignoreBudget: true },
  };
  for (const turn of [{ promptBudget: 40 }, { settings: { budgetCap: 10 } }]) {
    const { fired, why } = testTurn(entries, "mill", turn);
    expect(fired).toEqual(["exempt", "first"]);
    expect(why.small).toContain("the lore budget of 10 tokens has no room");
  }
});

test("a channel's book gets room before a persona's, and that before a server's", () => {
  const books = ["server", "persona", "channel"].map((to, n) =>
    testBook({ [to]: { ...keyed, order: 9 - n } }, { id: to, attachedTo: to }),
  );
  const fired = (budgetCap: number) => testTurn({}, "mill", { books, settings: { budgetCap } }).fired;
  expect([fired(2), fired(3)]).toEqual([["channel"], ["channel", "persona"]]);
});

test("in the slot, neither keys nor a long name push a steady entry out", () => {
  const entries = {
    steady: { ...on, order: 1, content: `{{user}} ${words(5)}` },
    keyed: { ...keyed, content: words(6) },
  };
  const turn = { promptBudget: 40, names: { char: "Wren", user: words(9) } };
  expect(testTurn(entries, "mill", turn).active).toMatchObject([
    { steady: true, text: `{{user}} ${words(5)}` },
  ]);
  expect(testTurn(entries, "mill", { promptBudget: 40, settings: { placement: "exact" } }).fired).toEqual([
    "keyed",
  ]);
});

test("only an entry that no turn can hold back is steady", () => {
  const unsteady = [
    { probability: 99 },
    { group: "g" },
    { cooldown: 1 },
    { delay: 1 },
    { triggers: ["normal"] },
    { content: "@@dont_activate_after_match\nText" },
  ];
  const entries = Object.fromEntries(unsteady.map((entry, n) => [`e${n}`, { ...on, ...entry }]));
  const { active } = testTurn({ ...entries, keyed, on, forced: { content: "@@activate\nText" } }, "mill");
  expect(active).toHaveLength(9);
  expect(active.filter(({ steady }) => steady).map(({ key }) => key)).toEqual(["book:on", "book:forced"]);
});

test("regex scripts for lore rewrite it, within their depths", () => {
  const script = (fields: object) =>
    regexScriptSchema.parse({ promptOnly: true, placements: ["lore"], ...fields });
  const regexScripts = [
    script({ find: "/Text/", replace: "{{char}} and {{user}}", maxDepth: 2 }),
    script({ find: "/./g", placements: ["user"] }),
  ];
  const { active } = testTurn({ a: on, deep: { ...on, position: "depth", depth: 3 } }, "", { regexScripts });
  expect(active.map(({ text }) => text)).toEqual(["Wren and {{user}}", "Text"]);
});
