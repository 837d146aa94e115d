import { expect, test } from "vitest";
import { regexBudget } from "./run-patterns.ts";
import { testKeys } from "./test-keys.ts";

const TRAP = `${"a".repeat(60)}!`;
const kinds = ({ failures }: ReturnType<typeof testKeys>) => [...failures.values()].map(({ kind }) => kind);

test("keys keep JavaScript's meaning, however often they are used", () => {
  const matching = ["/(?<=red )dragon/g", "/(?<c>o)\\k<c>/", "/^THE/iy", "/^moon$/m"];
  for (let round = 0; round < 2; round++) {
    const result = testKeys([...matching, "/DRAGON/", "/(/"], "The red dragon\nmoon");
    expect(result.matched).toEqual(new Set(matching));
    expect(kinds(result)).toEqual(["invalid"]);
  }
});

test("a thousand endless keys share one budget, and do not crowd out a plain one", () => {
  const endless = Array.from({ length: 1000 }, (_, index) => `/(a+)+b${index}/`);
  const result = testKeys([...endless, "/a!/"], TRAP, { ...regexBudget(), ms: 500 });
  expect([...result.matched]).toEqual(["/a!/"]);
  expect(result.failures.size).toBe(1000);
  expect(kinds(result).filter((kind) => kind === "stopped").length).toBeLessThanOrEqual(13);
});

test("a key that was stopped twice is remembered, but still tried on shorter texts", () => {
  const key = "/^(a+)+$/";
  expect(kinds(testKeys([key], TRAP))).toEqual(["stopped"]);
  expect(testKeys([key], "a".repeat(100)).matched.has(key)).toBe(true);
  expect(kinds(testKeys([key], TRAP))).toEqual(["stopped"]);
  // It would match this at once, had it been run.
  expect(kinds(testKeys([key], "a".repeat(100)))).toEqual(["stopped"]);
  expect(testKeys([key], "aaa").matched.has(key)).toBe(true);
});
