import { expect, test } from "vitest";
import { nameKey, nearestNames, withUniqueNames } from "./expression-names.ts";

test("a name is found as the prompt shows it, in any letter case", () => {
  expect(nameKey("say  'HI'")).toBe(nameKey('Say "hi"'));
  expect(nameKey("ÉCLAIR")).toBe(nameKey("e\u0301clair"));
});

test("namesakes get a number that no other has", () => {
  const all = ["Wave", "wave", "Wave 2", "WAVE"].map((name) => ({ name }));
  expect(withUniqueNames(all, " ").map(({ callName }) => callName)).toEqual([
    "Wave",
    "wave 3",
    "Wave 2",
    "WAVE 4",
  ]);
});

test.each([
  ["encor", "Encore"],
  ["cat_happy", "Happy Cat"],
  ["thumbs", "Thumbs up"],
])("%s is nearest to %s", (wanted, nearest) => {
  expect(nearestNames(wanted, ["Angry", "Encore", "Happy Cat", "Sad Cat", "Thumbs up"], 1)).toEqual([
    nearest,
  ]);
});
