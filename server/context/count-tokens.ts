import { countTokens as countO200k, setMergeCacheSize } from "gpt-tokenizer/encoding/o200k_base";

/** `<|endoftext|>` and its kind are ordinary text here. By default they make the tokenizer throw. */
const AS_TEXT = { disallowedSpecial: new Set<string>() };
/** Merging is quadratic in the length of an unbroken run, so long runs are counted in pieces. */
const LONG_RUN = /(\S{256}|\s{256})/u;
const MAX_CACHED_CHARACTERS = 4_000_000;
const ENTRY_OVERHEAD = 64;

setMergeCacheSize(10_000);

// Two generations make a cheap LRU: whatever goes unused for a whole generation is forgotten.
let recent = new Map<string, number>();
let older = new Map<string, number>();
let recentCharacters = 0;

/** Counts with o200k. Most of a prompt is the same from run to run, so counts are remembered. */
export function countTokens(text: string): number {
  const known = recent.get(text);
  if (known !== undefined) return known;

  const count =
    older.get(text) ?? text.split(LONG_RUN).reduce((sum, piece) => sum + countO200k(piece, AS_TEXT), 0);
  if (recentCharacters > MAX_CACHED_CHARACTERS / 2) {
    [older, recent, recentCharacters] = [recent, new Map(), 0];
  }
  recent.set(text, count);
  recentCharacters += text.length + ENTRY_OVERHEAD;
  return count;
}
