import { expect, test } from "vitest";
import { sameSitePath, signInPath } from "./sign-in-path.ts";

test("a path of this site is kept with its query", () => {
  expect(sameSitePath("/runs?state=failed")).toBe("/runs?state=failed");
  expect(signInPath("/runs?state=failed&_rsc=1a")).toBe("/sign-in?next=%2Fruns%3Fstate%3Dfailed");
});

test.each([
  "https://example.invalid/runs",
  "//example.invalid/runs",
  "/\\example.invalid/runs",
  "/\t/example.invalid/runs",
  "/.//example.invalid",
  "javascript:void 0",
  "runs",
  undefined,
])("%j leads to the front page", (next) => {
  expect(sameSitePath(next)).toBe("/");
});
