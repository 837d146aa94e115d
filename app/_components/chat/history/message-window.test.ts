import { expect, test } from "vitest";
import { keepUnchanged } from "./keep-unchanged.ts";
import { earlierSpan, fitSpan, joinPages, laterSpan, stretchesOf } from "./message-window.ts";

const range = (from, to) => Array.from({ length: to - from + 1 }, (_, index) => ({ position: from + index }));

test.each([104, 199, 200, 1234, 9999])(
  "a window slides over %i messages and back, small and without a jump",
  (end) => {
    const newest = range(end - 99, end);
    const show = (span) => {
      const pages = stretchesOf(span, end - 99, end).map((index) =>
        range(index * 50, Math.min(end, index * 50 + 49)),
      );
      return joinPages(span, end, [...pages, newest]).map(({ position }) => position);
    };
    let [span, shown] = [null, newest.map(({ position }) => position)];
    function slide(to, edge) {
      const next = show(to);
      expect(next.length).toBeLessThanOrEqual(200);
      expect(next).toContain(edge);
      expect(next).not.toEqual(shown);
      [span, shown] = [to, next];
    }
    while (shown[0] > 0) slide(earlierSpan(shown[0], end), shown[0]);
    while (span.last !== null) slide(laterSpan(span, end), shown.at(-1));
    expect(shown.at(-1)).toBe(end);
  },
);

test("a switch to a shorter branch pulls the window in", () => {
  expect(fitSpan({ first: 4, last: 7 }, 260)).toEqual({ first: 4, last: null });
  expect(fitSpan({ first: 4, last: 7 }, 60)).toBeNull();
});

test("a message that a new read leaves alone stays the same object", () => {
  const message = (id, content = "") => ({ id, content, created: new Date(0) });
  const before = { persona: { name: "Wren" }, messages: [message("a"), message("b"), message("c")] };
  const now = { persona: { name: "Wren" }, messages: [message("b"), message("c", "edited"), message("d")] };
  const kept = keepUnchanged(before, now);
  expect(kept).toEqual(now);
  expect(kept.persona).toBe(before.persona);
  expect(kept.messages[0]).toBe(before.messages[1]);
});
