import { RegExpParser } from "@eslint-community/regexpp";
import { compileCost } from "./compile-cost.ts";

interface Pattern {
  source: string;
  flags: string;
}

export const PATTERN_LENGTH = 10_000;

/** About 50 ms of compiling. */
const MAX_COMPILE_STEPS = 2_000_000;
const TOO_COMPLEX =
  "This pattern is too long or too intricate to run safely. Split it into several smaller ones.";

const parser = new RegExpParser();

/** `/pattern/flags`, or else a bare pattern, which has no flags. */
export function readPattern(text: string): Pattern {
  const [, source, flags = ""] = /^\/(.+)\/([dgimsuvy]*)$/s.exec(text) ?? [];
  return source === undefined ? { source: text, flags: "" } : { source, flags };
}

/** Whether a lore key is written as a pattern. One with a bare slash inside, such as `/a/b/`, is plain text. */
export function isPatternKey(key: string) {
  return key.length <= PATTERN_LENGTH && /^\/(?:\\.|[^\\/])+\/[gimsuy]*$/s.test(key);
}

/** Why a pattern cannot be used, as a sentence, or null if it can. It runs nothing, so a browser may call it. */
export function patternProblem(text: string): string | null {
  if (text.length > PATTERN_LENGTH) return TOO_COMPLEX;
  const { source, flags } = readPattern(text);
  try {
    const mode = { unicode: flags.includes("u"), unicodeSets: flags.includes("v") };
    const tree = parser.parsePattern(source, 0, source.length, mode);
    if (!(compileCost(tree, flags) <= MAX_COMPILE_STEPS)) return TOO_COMPLEX;
    new RegExp(source, flags);
    return null;
  } catch (error) {
    if (error instanceof RangeError) return TOO_COMPLEX;
    const cause = String(error).split(": ").at(-1)?.toLowerCase();
    return `This is not a valid pattern (${cause}). Put a \\ before any bracket or sign that is meant literally.`;
  }
}
