import { expect, test } from "vitest";
import { strideOf } from "../../context/history/window.ts";
import { chooseSummary, type Known, planForBudget, planForWindow } from "./plan-summaries.ts";

const known = (until: number, more: Partial<Known> = {}): Known => ({
  until,
  state: "ready",
  room: null,
  missedStart: null,
  ...more,
});

/** Every message takes 100 tokens. */
const at = (newest: number, ...summaries: Known[]) => ({
  ...strideOf(newest, 80),
  newest,
  history: Array.from({ length: newest + 1 }, (_, position) => ({ position, tokens: 100 })),
  summaries,
});

test("the window's summaries are planned a stride ahead, once, and stop short of an open tool call", () => {
  expect(planForWindow(at(78))).toEqual([]);
  expect(planForWindow(at(79))).toEqual([40]);
  expect(planForWindow(at(100, known(40, { state: "failed" })))).toEqual([]);
  expect(planForWindow(at(119, known(40)))).toEqual([80]);
  expect(planForWindow(at(500))).toEqual([400, 440]);
  expect(planForWindow(at(119, known(40)), 61)).toEqual([61]);
  expect(planForWindow(at(119, known(95, { room: 2000 })))).toEqual([]);
});

test("a summary that is early waits for its stride, and one that is late for the next or a cold cache", () => {
  const [first, late] = [known(40), known(80, { missedStart: 80 })];
  expect(chooseSummary(at(118, first), true)).toEqual({ current: undefined, missing: undefined, from: 0 });
  expect(chooseSummary(at(119, first), true)).toMatchObject({ current: first, from: 40 });
  expect(chooseSummary(at(170, first, late), true)).toMatchObject({ current: first, missing: late });
  expect(chooseSummary(at(170, first, late), false).current).toBe(late);
  expect(chooseSummary(at(199, first, late), true).current).toBe(late);
});

test("the budget orders a summary before the room is full, and spares recent turns and open calls", () => {
  expect(planForBudget(at(12), 2000)).toBeUndefined();
  expect(planForBudget(at(13), 2000)).toBe(9);
  expect(planForBudget(at(13), 2000, 6)).toBe(6);
  expect(planForBudget(at(13), 400)).toBe(10);
  expect(planForBudget(at(3), 300)).toBeUndefined();

  const ordered = known(9, { room: 2000 });
  expect(planForBudget(at(16, ordered), 2000)).toBeUndefined();
  expect(chooseSummary(at(16, ordered), true).from).toBe(0);
  expect(chooseSummary(at(17, ordered), true)).toMatchObject({ current: ordered, from: 9 });
  const failed = { ...ordered, state: "failed" } as const;
  expect(chooseSummary(at(17, failed), true)).toEqual({ current: undefined, missing: failed, from: 0 });
});
