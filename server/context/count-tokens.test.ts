import { countTokens as exact } from "gpt-tokenizer/encoding/o200k_base";
import { expect, test } from "vitest";
import { countTokens } from "./count-tokens.ts";
import { DEFAULT_SYSTEM_PROMPT } from "./default-system-prompt.ts";

test("agrees with o200k on ordinary text, remembered or not", () => {
  for (const text of ["", "Hello, world!", "こんにちは世界", DEFAULT_SYSTEM_PROMPT, DEFAULT_SYSTEM_PROMPT]) {
    expect(countTokens(text)).toBe(exact(text));
  }
});

test("takes special tokens for text", () => {
  expect(countTokens("<|endoftext|>")).toBe(7);
});

test.each([
  ["a", 32_000, 4000],
  ["😀", 16_000, 16_000],
])("counts %s repeated %i times", (character, times, tokens) => {
  expect(countTokens(character.repeat(times))).toBe(tokens);
});

test("stays right after more text than it remembers", () => {
  const texts = Array.from({ length: 50 }, (_, index) => `${"word ".repeat(20_000)}${index}`);
  expect(texts.map(countTokens)).toEqual(texts.map(() => 20_002));
  expect(countTokens("Hello, world!")).toBe(4);
});
