export type Place = "key" | "object" | "array";

const ESCAPES: Record<string, string> = { n: "\n", t: "\t", r: "\r", b: "\b", f: "\f" };
const SPECIAL = /["'\\]/g;

const QUOTED_KEY = String.raw`(?:"(?:[^"\\\n]|\\(?:.|$))*(?:"\s*(?::|$)|$)|'[^'\n]*(?:'\s*(?::|$)|$))`;
const BARE_KEY = String.raw`[\p{L}_][\p{L}\p{N}_]*\s*(?::|$)`;
const NO_KEY = String.raw`$|\}|\/(?:\/|$)|\x60(?:\x60\x60|\x60?$)`;

/**
 * Models forget to escape the quotes of dialogue, so a quote ends a string only if what follows can follow one.
 * Where the text ends too early to tell, it counts as the end: nothing is shown that may turn out to be syntax.
 */
const AFTER: Record<Place, RegExp> = {
  key: /(?:)/y,
  array: /\s*(?:$|[,\]])/y,
  object: new RegExp(
    String.raw`\s*(?:${NO_KEY}|,\s*(?:${NO_KEY}|${QUOTED_KEY}|${BARE_KEY}))|\s+${QUOTED_KEY}`,
    "uy",
  ),
};

/** Reads the string whose quote is at `start`. If the text ends inside it, half an escape or emoji is left out. */
export function scanString(text: string, start: number, place: Place) {
  const quote = text[start];
  let [value, at] = ["", start + 1];
  while (true) {
    SPECIAL.lastIndex = at;
    const next = SPECIAL.exec(text)?.index ?? text.length;
    value += text.slice(at, next);
    at = next + 1;
    if (next === text.length) break;
    if (text[next] !== "\\") {
      AFTER[place].lastIndex = at;
      if (text[next] === quote && AFTER[place].test(text)) return { value, end: at };
      value += text[next];
      continue;
    }
    const escaped = text.slice(at, at + 5);
    if (/^(?:u[\da-f]{0,3})?$/i.test(escaped)) break;
    const letter = escaped.charAt(0);
    const isCode = /^u[\dA-Fa-f]{4}/.test(escaped);
    if (isCode) value += String.fromCharCode(Number.parseInt(escaped.slice(1), 16));
    // An escape that JSON does not know was meant for Markdown, or is part of a path.
    else value += ESCAPES[letter] ?? (`"'\\/`.includes(letter) ? letter : `\\${letter}`);
    at += isCode ? 5 : 1;
  }
  return { value: value.replace(/[\ud800-\udbff]$/, ""), end: text.length };
}
