/** Scripts that put no space between words. Korean has spaces, but joins its particles to the noun. */
const UNSPACED =
  /[\p{scx=Han}\p{scx=Hiragana}\p{scx=Katakana}\p{sc=Hangul}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}]/u;
const LETTER = /(?!\p{Variation_Selector})[\p{L}\p{M}\p{N}]/u;
const KATAKANA_RUN = /^[\p{sc=Katakana}ー]{2}$/u;
const HANGUL_RUN = /^\p{sc=Hangul}{2}$/u;
const MOST_PLACES = 20;

const first = (text: string) => [...text.slice(0, 2)][0] ?? "";
const last = (text: string) => [...text.slice(-2)].at(-1) ?? "";

function oneWord(left: string, right: string) {
  const pair = left + right;
  return KATAKANA_RUN.test(pair) || (LETTER.test(left) && LETTER.test(right) && !UNSPACED.test(pair));
}

/** The form in which words are compared: any case, any width, and any blank for another. */
export const fold = (text: string) =>
  text.normalize("NFKC").toLowerCase().replaceAll("ς", "σ").replaceAll("’", "'").replace(/\s+/g, " ");

/** Where a word or phrase stands whole in a text. Both are folded. */
export function findWord(text: string, word: string): number[] {
  const places: number[] = [];
  if (word === "") return places;
  for (let at = text.indexOf(word); at >= 0 && places.length < MOST_PLACES; at = text.indexOf(word, at + 1)) {
    const end = at + word.length;
    // An underscore alone is emphasis, so it is what lies beyond it that counts.
    const before = last(text.slice(Math.max(0, at - 3), at).replace(/_$/, ""));
    const after = first(text.slice(end, end + 3).replace(/^_/, ""));
    const startsInside = oneWord(before, first(word)) || HANGUL_RUN.test(before + first(word));
    if (!startsInside && !oneWord(last(word), after)) places.push(at);
  }
  return places;
}
