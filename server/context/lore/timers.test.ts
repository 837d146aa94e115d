import { expect, test } from "vitest";
import { testTurn } from "./test-lore.ts";

/** A conversation that grows by one message a turn. `m` says the key, and `#` in the result is a turn that fired. */
function play(entry: object, script: string) {
  let timers = [];
  const turns = [...script].map((letter, index) => {
    const turn = testTurn({ a: { keys: ["mill"], ...entry } }, letter === "m" ? "mill" : "hm", {
      timers,
      length: index + 1,
    });
    timers = JSON.parse(JSON.stringify(turn.timers));
    return turn;
  });
  return { turns, pattern: turns.map(({ fired }) => (fired.length > 0 ? "#" : ".")).join("") };
}

test.each([
  [{ sticky: 3 }, "m....", "###.."],
  [{ sticky: 3 }, "mmm..", "###.."],
  [{ cooldown: 3 }, "mmmmm", "#..#."],
  [{ sticky: 2, cooldown: 2 }, "mmmmm", "##..#"],
  [{ delay: 3 }, "mmmm", "..##"],
  [{ content: "@@keep_activate_after_match\nText" }, ".m...", ".####"],
  [{ content: "@@dont_activate_after_match\nText" }, ".mmmm", ".#..."],
])("%j on %s fires %s", (entry, script, expected) => {
  expect(play(entry, script).pattern).toBe(expected);
});

test("verdicts count what is left", () => {
  const { turns } = play({ sticky: 2, cooldown: 2 }, "mmm");
  expect(turns[1].why.a).toBe("It fired earlier, and stays for 1 more message.");
  expect(turns[2].why.a).toBe(
    "The key “mill” is in the last message, but it is on cooldown for 2 more messages.",
  );
});

test("a swipe or an edit ends an effect, and another persona's turn does not", () => {
  const a = { keys: ["mill"], sticky: 5 };
  const { timers } = testTurn({ a }, "mill", { length: 4 });
  expect(testTurn({ a }, "hm", { timers, length: 5 }).fired).toEqual(["a"]);
  expect(testTurn({ a }, "hm", { timers, length: 4 })).toMatchObject({ fired: [], timers: [] });
  expect(testTurn({ a: { ...a, content: "New" } }, "hm", { timers, length: 5 })).toMatchObject({
    fired: [],
    timers: [],
  });
  expect(testTurn({}, "hm", { books: [], timers, length: 5 }).timers).toEqual(timers);
});

test("a sticky entry skips its roll, keeps its group and gets room first", () => {
  const entries = {
    a: { keys: ["mill"], sticky: 5, probability: 50, group: "g", order: 1 },
    rival: { keys: ["pond"], group: "g", groupOverride: true },
    other: { keys: ["pond"] },
  };
  const { timers } = testTurn(entries, "mill", { random: () => 0 });
  expect(
    testTurn(entries, "pond", { timers, length: 2, random: () => 0.99, settings: { budgetCap: 2 } }).fired,
  ).toEqual(["a"]);
});
