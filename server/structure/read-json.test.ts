import * as fc from "fast-check";
import { expect, test } from "vitest";
import { readJson } from "./read-json.ts";

test.each([
  ['{"a": 1}', { a: 1 }],
  ["{}", {}],
  ["[1, 2]", [1, 2]],
  ['```json\n{"a": [true, null]}\n```', { a: [true, null] }],
  ['See [1] and {{user}}. Here: {"a": "b"} Anything else?', { a: "b" }],
  ['The list:\n```\n["x", "y"]\n```', ["x", "y"]],
  ['{"a": "whole", "b": {"c": ["cut', { a: "whole", b: { c: ["cut"] } }],
  ['{"a": 1, "b', { a: 1 }],
  ["{a: 'it's', b: True, // why\n c: calm,}", { a: "it's", b: true, c: "calm" }],
  ['{"a": "She said "no", and left.\nThen"\n "b": 2}', { a: 'She said "no", and left.\nThen', b: 2 }],
  ['{"a": "\\u0000\\ud83d \\*"}', { a: "\ufffd \\*" }],
  ["Plain words, with a [link](to) and a [1].", undefined],
  ["42", undefined],
  ["[laughs] Fine.", undefined],
  ["Use {} for that.", undefined],
])("reads %j", (text, value) => {
  expect(readJson(text)).toEqual(value);
});

test("reads valid JSON as it was written", async () => {
  const text = fc.string({ unit: fc.constantFrom(...`a"\\'{}[],: \n/\`😀`) });
  const { value } = fc.letrec((tie) => ({
    value: fc.oneof(
      { depthSize: "small" },
      text,
      fc.integer(),
      fc.boolean(),
      fc.array(tie("value")),
      fc.dictionary(text, tie("value")),
    ),
  }));
  await fc.assert(
    fc.property(fc.dictionary(text, value), fc.constantFrom(0, 2), (object, indent) => {
      // Not compared with JSON.parse, which in V8 now and then misreads a key that holds an escape.
      expect(readJson(JSON.stringify(object, null, indent))).toEqual(object);
    }),
    { seed: 1, numRuns: 300 },
  );
});

test("hostile texts neither pollute nor overflow", () => {
  expect(Object.keys(readJson('{"__proto__": {"a": 1}}'))).toEqual(["__proto__"]);
  for (const piece of ["[", '{"a":', '"', '{"a": "" ', " "])
    expect(() => readJson(`{${piece.repeat(8000)}`)).not.toThrow();
});
