import { expect, test } from "vitest";
import { monogram } from "./monogram.ts";

test.each([
  ["Wren", "W"],
  ["the green room", "TG"],
  ["🎭 Night Players", "NP"],
  ["👩‍🎤", "👩‍🎤"],
  ["小鳥", "小"],
  ["  ", "?"],
])("%j has the initials %s", (name, initials) => {
  expect(monogram(name).initials).toBe(initials);
});

test("names with the same initials differ in colour", () => {
  expect(monogram("Wren").hue).not.toBe(monogram("Willow").hue);
});
