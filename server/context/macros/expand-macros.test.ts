import * as fc from "fast-check";
import { expect, test } from "vitest";
import { expandMacros } from "./expand-macros.ts";
import { promptScope, randomScope } from "./scopes.ts";

const scope = promptScope({ char: "Wren", user: "{{char}}" }, [], ["roll"]);

test.each([
  ["{{char}} {bot} {{ BOT }} {char}", "Wren Wren Wren Wren"],
  ["{{user}}", "{{char}}"],
  ["{sticker_tool}", "select_sticker_for_response"],
  ["{{{char}}}", "{Wren}"],
  ['{"a": {"b": "{{char}}"}} std::map', '{"a": {"b": "Wren"}} std::map'],
  ["{{unknown::{{char}}::b}} {{char x}} {constructor}", "{{unknown::Wren::b}} {{char x}} {constructor}"],
  ["{{char and {{char}}", "{{char and Wren"],
  ["{{random::a::{bot}}}", "{{random::a::Wren}}"],
  ["a{{if tool:roll}}b{{else}}c{{/if}}d", "abd"],
  ["a{{if tool:fly}}b{{else}}c{{/if}}d", "acd"],
  ["{{if tool:fly}}{{if tool:roll}}a{{else}}b{{/if}}c{{else}}{{if tool:roll}}d{{/if}}{{/if}}", "d"],
  ["{{if tool:roll}}{{if mood}}a{{else}}b{{/if}}{{/if}}", "{{if mood}}a{{else}}b{{/if}}"],
  ["a{{else}}b{{/if}}", "a{{else}}b{{/if}}"],
  ["a{{if tool:fly}}b {{char}}", "a{{if tool:fly}}b Wren"],
  ["{{if tool:roll}}a{{else}}b{{if tool:fly}}c{{/if}}d", "{{if tool:roll}}a{{else}}bd"],
])("%s", (source, expected) => {
  expect(expandMacros(source, scope)).toBe(expected);
});

test.each([
  ["{{random:a::b}}", "b"],
  ["{{random::a::b, c}}", "b, c"],
  ["{random::a::b}", "b"],
  ["{{random: a, b}}", "b"],
  ["{{random::a::{random::b::c}}}!", "c!"],
  ["{{random::a::}}", ""],
  ["{{random}}", "{{random}}"],
])("%s picks its last option", (source, expected) => {
  expect(
    expandMacros(
      source,
      randomScope(() => 0.999),
    ),
  ).toBe(expected);
});

test.each(["{{if ", "{{random::", "{{x::"])("survives %s nested 10,000 deep", (opening) => {
  const source = opening.repeat(10_000) + "}}".repeat(10_000);
  expect(expandMacros(source, scope)).toBe(source);
});

test("stops at a million characters", () => {
  expect(expandMacros("{sticker_tool}".repeat(50_000), scope)).toHaveLength(1_000_000);
});

test("a scope that knows nothing changes nothing", async () => {
  const pieces = fc.constantFrom("{{", "}}", "{", "}", "::", ":", " ", "if", "else", "/if", "char", "x");
  const unchanged = fc.property(fc.array(pieces, { maxLength: 40, size: "max" }), (parts) => {
    expect(expandMacros(parts.join(""), { macros: new Map() })).toBe(parts.join(""));
  });
  await fc.assert(unchanged, { seed: 1, numRuns: 2000 });
});
