import * as fc from "fast-check";
import { expect, test } from "vitest";
import { fitReferences } from "./fit-references.ts";

const part = (length: number, heading?: string) => ({ heading, text: "x".repeat(length), limit: 8000 });

test("short references stay whole, and long ones share the rest", () => {
  const fitted = fitReferences([[part(9000)], [part(9000)], [part(9000)], [part(9000)], [part(400)]]);
  expect(fitted.map(({ text }) => text.length)).toEqual([5900, 5900, 5900, 5900, 400]);
  expect(fitted.map(({ cut }) => cut)).toEqual([true, true, true, true, false]);
  expect(
    fitReferences([[part(8001)], [part(8000)]]).map(({ text }) => [text.length, text.includes("[Cut")]),
  ).toEqual([
    [8000, true],
    [8000, false],
  ]);
});

test("eight references never pass 24,000 characters", async () => {
  const parts = fc.array(
    fc.nat(12_000).map((length) => part(length, "File a.md:")),
    { maxLength: 7 },
  );
  await fc.assert(
    fc.property(fc.array(parts, { maxLength: 8 }), (references) => {
      const all = fitReferences(references).map(({ text }) => text);
      expect(all.join("").length).toBeLessThanOrEqual(24_000);
    }),
    { seed: 1, numRuns: 100 },
  );
});
