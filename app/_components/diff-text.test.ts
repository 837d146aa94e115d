import { expect, test } from "vitest";
import { diffText } from "./diff-text.ts";

test("marks words, and leaves out long unchanged stretches", () => {
  const middle = " and so on".repeat(100);
  const pieces = diffText(`Red${middle} boat`, `Blue${middle} boat`);
  expect(pieces.map(({ kind }) => kind)).toEqual(["removed", "added", "same", "skipped", "same"]);
  expect(pieces.slice(0, 2).map(({ text }) => text)).toEqual(["Red", "Blue"]);
  expect(pieces[3].text).toBe("685 unchanged characters");
});

test("shows a complete rewrite whole", () => {
  const [before, after] = ["a", "b"].map((word) =>
    Array.from({ length: 500 }, (_, n) => word + n).join("\n"),
  );
  expect(diffText(before, after)).toEqual([
    { kind: "removed", text: before },
    { kind: "added", text: after },
  ]);
});
