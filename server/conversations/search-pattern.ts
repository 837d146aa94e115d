const MOST_WORDS = 8;
/** Accented Latin, Greek and Cyrillic, Vietnamese, and the other widths of ASCII and kana. */
const VARIED = [
  [0x20, 0x52f],
  [0x1e00, 0x1eff],
  [0x2018, 0x2019],
  [0xff01, 0xff9d],
] as const;

/** Without case, width or accent. Kana keep their voicing marks, and й is a letter of its own. */
const plain = (character: string) =>
  character
    .toLowerCase()
    .normalize("NFKD")
    .replace(/(?<=[\p{sc=Latin}\p{sc=Greek}\p{M}])[\u0300-\u036f]/gu, "")
    .normalize("NFC")
    .replace("ς", "σ")
    .replace(/[‘’]/, "'");

const VARIANTS = Map.groupBy(
  VARIED.flatMap(([from, to]) =>
    Array.from({ length: to - from + 1 }, (_, at) => String.fromCodePoint(from + at)),
  ),
  plain,
);

// Postgres and JavaScript agree on this escape, and on little else.
const literal = (character: string) =>
  /[^\w\u{80}-\u{10ffff}]/u.test(character)
    ? `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`
    : character;

function anyFormOf(character: string) {
  if (character === " ") return "\\s+";
  const base = plain(character);
  const forms = [character, base, character.toUpperCase(), ...(VARIANTS.get(base) ?? [])];
  return `[${[...new Set(forms.filter((form) => [...form].length === 1))].map(literal).join("")}]`;
}

/**
 * A regular expression for each word or quoted phrase of a query, for Postgres and JavaScript alike. It matches
 * inside words, as scripts without spaces need, and spells out each letter's forms, so no database locale matters.
 */
export function searchPatterns(query: string): string[] {
  const terms = [...query.normalize("NFC").matchAll(/["“]([^"”]+)["”]|\S+/g)].map(([whole, phrase]) =>
    (phrase ?? whole).replace(/\s+/g, " ").trim(),
  );
  return [...new Set(terms.filter(Boolean))]
    .slice(0, MOST_WORDS)
    .map((term) => [...term].map(anyFormOf).join(""));
}

const BEFORE = 30;
const LENGTH = 140;

/** One line around the first match, in pieces of which the matches are marked. */
export function snippetOf(text: string, patterns: string[]) {
  const any = new RegExp(`(${patterns.join("|")})`, "u");
  const line = text.replace(/\s+/g, " ").trim();
  const start = Math.max(0, line.search(any) - BEFORE);
  const cut = line.slice(start, start + LENGTH).replace(/^\p{Cs}|\p{Cs}$/gu, "");
  return `${start > 0 ? "…" : ""}${cut}${start + LENGTH < line.length ? "…" : ""}`
    .split(any)
    .map((piece, index) => ({ text: piece, matches: index % 2 === 1 }))
    .filter((piece) => piece.text !== "");
}
