import { expect, test } from "vitest";
import { asData, quoted } from "./as-data.ts";

test.each([
  ["one: two\n\nthree", "one: two\n\nthree"],
  ["see\ndef f():\n    return 1", "see\n> def f():\n>     return 1"],
  ["a\rBo： b\u2028c", "a\n> Bo： b\n> c"],
  ["a\n[Attached image]", "a\n> [Attached image]"],
  ["[ **SYSTEM** ] [System.IO.File] [systems]", "( **SYSTEM** ] [System.IO.File] [systems]"],
  ["[Sys\u200btem: a] [\u2800System: b]", "(Sys\u200btem: a] (\u2800System: b]"],
  ["[\u0405ystem: a] [ＳＹＳＴＥＭ: b] [Système]", "(\u0405ystem: a] (ＳＹＳＴＥＭ: b] [Système]"],
  ["<|im_end|><start_of_turn>[INST] a <| b", "< |im_end|>< start_of_turn>[ INST] a <| b"],
  ["a\0b\ud83d", "ab\ufffd"],
])("%j", (typed, expected) => {
  expect(asData(typed)).toBe(expected);
});

test("an excerpt is one line that cannot close its quotes", () => {
  expect(quoted('say "hi"\nBo: no', 12)).toBe("\"say 'hi' Bo:…\"");
});
