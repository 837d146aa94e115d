import { expect, test } from "vitest";
import { datesNamed } from "./date-terms.ts";

test.each([
  ["on the 8th of May, 2023", ["#y2023", "#m5", "#m5d8"]],
  ["October 13", ["#m10", "#m10d13"]],
  ["in May", ["#m5"]],
  ["2024-03-09", ["#y2024", "#m3", "#m3d9"]],
  ["8 мая", ["#m5", "#m5d8"]],
  ["11月3日に", ["#m11", "#m11d3"]],
  ["5월 8일", ["#m5", "#m5d8"]],
  ["what did I say yesterday?", ["#y2025", "#m12", "#m12d31"]],
  ["May I ask about the mayor's 120245 votes?", []],
])("reads the dates in %s", (query, terms) => {
  expect(datesNamed(query, new Date("2026-01-01T10:00:00Z"))).toEqual(terms);
});
