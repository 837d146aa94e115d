import { isPatternKey, patternProblem } from "../regex/pattern.ts";
import { anyOf } from "../text/any-of.ts";

/** A key of an entry. `named` is a plain key with a macro in it, whose text is only known in a turn. */
export interface LoreKey {
  written: string;
  kind: "plain" | "named" | "pattern";
}

/** People choose their own names, so a name in a pattern is only ever literal text. */
export const withNames = (pattern: string, expand: (macro: string) => string) =>
  pattern.replace(/\{\{\w+\}\}/g, (macro) => anyOf([expand(macro)]));

/** A key that is no valid pattern is plain text, slashes and all. */
export function readKeys(keys: readonly string[]): LoreKey[] {
  return [...new Set(keys.map((key) => key.trim()))].filter(Boolean).map((written) => {
    if (isPatternKey(written) && !patternProblem(withNames(written, (macro) => macro)))
      return { written, kind: "pattern" };
    return { written, kind: /\{|<(?:user|char|bot)>/i.test(written) ? "named" : "plain" };
  });
}
