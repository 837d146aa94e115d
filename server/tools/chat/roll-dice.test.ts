import { expect, test } from "vitest";
import { rollDice } from "./roll-dice.ts";

test.each([
  ["2d6+3", [4, 2], "[4, 2] + 3", 9],
  [" D20 - 1 ", [20], "[20] - 1", 19],
  ["4d6kh3", [3, 6, 3, 5], "[3, 6, 3 dropped, 5]", 14],
  ["4d6dl", [1, 6, 3, 5], "[1 dropped, 6, 3, 5]", 14],
  ["2d20kl1", [17, 4], "[17 dropped, 4]", 4],
  ["3d4dh2", [2, 4, 1], "[2 dropped, 4 dropped, 1]", 1],
  ["-d4+2d8", [3, 8, 1], "- [3] + [8, 1]", 6],
])("%s", (notation, faces, working, total) => {
  expect(rollDice(notation, () => faces.shift() ?? Number.NaN)).toEqual({ working, total });
});

test("each die gets its own sides", () => {
  expect(rollDice("d%+2d8", (sides) => sides).total).toBe(116);
});

test.each([
  "",
  "7",
  "2d",
  "2d6+",
  "2d6 3",
  "2d6*2",
  "0d6",
  "d0",
  "101d6",
  "60d6+41d6",
  "d1000001",
  "2d6kh3",
  "2d6dl2",
  "0d6+d4",
])("refuses “%s” with an example", (notation) => {
  expect(() => rollDice(notation, () => 1)).toThrow("Write it like 2d6+3");
});
