import { expect, test } from "vitest";
import { isPatternKey, patternProblem, readPattern } from "./pattern.ts";

test("a pattern has flags only between slashes", () => {
  expect(readPattern("/a/b/gi")).toEqual({ source: "a/b", flags: "gi" });
  expect(readPattern("/usr/bin")).toEqual({ source: "/usr/bin", flags: "" });
  expect(["/a\\/b/i", "/a/b/", "/a/x", "a", "//"].filter(isPatternKey)).toEqual(["/a\\/b/i"]);
});

test("an invalid pattern is told why", () => {
  expect(patternProblem("/(a/")).toMatch(/not a valid pattern \(unterminated group\)/);
  expect(patternProblem("/a/gg")).toMatch(/not a valid pattern/);
});

const words = Array.from({ length: 400 }, (_, index) => (index * 7919 + 50_000).toString(36)).join("|");

test.each([
  ["a list of words", `/\\b(?:${words})s?\\b/gi`],
  ["whole words in any script", "/(?<![\\p{L}\\p{N}])(?:drache|wyrm)\\p{L}*(?![\\p{L}\\p{N}])/iu"],
  ["a name of three words", "/\\p{Lu}\\p{L}+ \\p{Lu}\\p{L}+ \\p{Lu}\\p{L}+/u"],
  ["a status block", `/${"\\s*\\*{0,2}\\w+:?\\*{0,2}\\s*(.*?)\\s*\\|".repeat(12)}/gs`],
  ["a date and a time", "/(\\d{4})-(\\d{2})-(\\d{2})[T ]\\d{2}:\\d{2}(?::\\d{2})?/g"],
  ["emojis", "/\\p{RGI_Emoji}/gv"],
])("%s is accepted", (_, pattern) => {
  expect(patternProblem(pattern)).toBeNull();
});

test.each([
  ["empty alternatives", `${"(?:a|)".repeat(40)}bbbbbbbbbb`],
  ["optional characters", `${"a?".repeat(60)}bbbbbbbb`],
  ["counted repeats", `${"a?b{9}".repeat(400)}bbbb`],
  ["repeats that may not be unrolled", `/${"$.{3,}".repeat(150)}bbbb/m`],
  ["lookaheads", `${"(?:(?=a)|(?=b))".repeat(40)}c`],
  ["large sets in a row", `/${"\\p{L}".repeat(8)}/iu`],
  ["sets of strings", `/${"\\p{RGI_Emoji}".repeat(200)}/v`],
  ["deep nesting", `${"(".repeat(1000)}a${")*".repeat(1000)}`],
  ["deeper nesting", `${"(".repeat(4900)}${")".repeat(4900)}`],
  ["sheer length", "a".repeat(10_001)],
])("a pattern that would stall the compiler is refused: %s", (_, pattern) => {
  expect(patternProblem(pattern)).toMatch(/too long or too intricate/);
});
