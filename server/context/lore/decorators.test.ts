import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readDecorators } from "./decorators.ts";
import { testTurn } from "./test-lore.ts";

const turn = (lines: string, said: string | string[], input = {}) =>
  testTurn({ a: { keys: ["mill"], content: `${lines}\nText` } }, said, input);

test("leading lines are taken off, and a fallback counts only for one that is not understood", () => {
  expect(
    readDecorators(
      "@@odd 1\r\n@@@odder\r\n@@@depth 3\r\n@@@depth 9\r\n@@role user\r\n@@@role system\r\n@@scan_depth x\r\nText\n@@activate",
    ),
  ).toEqual({
    decorators: { depth: 3, role: "user" },
    ignored: ["scan_depth"],
    text: "Text\n@@activate",
  });
});

test.each([
  ["@@activate", "hm", {}, true],
  ["@@dont_activate", "mill", {}, false],
  ["@@dont_activate\n@@activate", "hm", {}, true],
  ["@@activate_only_after 2", "mill", { personaMessages: 1 }, false],
  ["@@activate_only_after 2", "mill", { personaMessages: 2 }, true],
  ["@@activate_only_every 3", "mill", { personaMessages: 4 }, false],
  ["@@activate_only_every 3", "mill", { personaMessages: 6 }, true],
  ["@@scan_depth 1", ["mill", "hm"], {}, false],
  ["@@additional_keys red, blue", "mill", {}, false],
  ["@@additional_keys red, blue", "blue mill", {}, true],
  ["@@exclude_keys red, blue", "blue mill", {}, false],
  ["@@is_greeting 1", "mill", { greeting: 0 }, false],
  ["@@is_greeting 1", "mill", { greeting: 1 }, true],
  ["@@is_user_icon fox", "mill", {}, true],
])("%j on %j with %j is %s", (lines, said, input, expected) => {
  expect(turn(lines, said, input).active.map(({ text }) => text)).toEqual(expected ? ["Text"] : []);
});

test("decorators place an entry, and a position beats a depth", () => {
  expect(turn("@@depth 0\n@@role assistant", "mill").active).toMatchObject([
    { position: "depth", depth: 0, role: "assistant" },
  ]);
  expect(turn("@@reverse_depth 1", ["a", "b", "mill"]).active).toMatchObject([
    { position: "depth", depth: 2 },
  ]);
  expect(turn("@@depth 2\n@@position after_desc", "mill").active).toMatchObject([{ position: "after" }]);
});

test("an expendable entry is the first to lose its room", () => {
  const entries = {
    a: { alwaysOn: true, order: 200, content: "@@ignore_on_max_context\nText" },
    b: { keys: ["mill"] },
  };
  expect(testTurn(entries, "mill", { settings: { budgetCap: 2 } }).fired).toEqual(["b"]);
});

test("any text leaves a tail of itself", async () => {
  const piece = fc.constantFrom(
    "@@",
    "@",
    "depth",
    "exclude_keys",
    "constructor",
    " ",
    "-1",
    ",",
    "\n",
    "\r",
    "/(/",
    "{{",
  );
  const property = fc.property(fc.string({ unit: piece, maxLength: 20 }), (content) => {
    const { active } = testTurn({ a: { alwaysOn: true, content } }, content);
    expect(content.endsWith(active[0]?.text ?? "")).toBe(true);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});
