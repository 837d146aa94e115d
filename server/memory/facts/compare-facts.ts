const segmenter = new Intl.Segmenter("und", { granularity: "word" });
const setOf = (words: string) => new Set(words.split(" "));

/** Words that change nothing in what a fact claims. Those of tense and direction do, so they are not here. */
const FILLER = setOf(
  "a an the is are am be do does really very truly also too just quite now currently anymore actually i my me he she they his her their user",
);
const NEGATION = setOf("not no never не нет nicht kein keine pas não non 不 没 没有 ない ません 안");
const SPELLINGS: [RegExp, string][] = [
  [/\b(can't|cannot)\b/g, "can not"],
  [/\bwon't\b/g, "will not"],
  [/n't\b/g, " not"],
  [/'(s|m|re)\b/g, ""],
  [/\bno longer\b/g, "not"],
  [/\b(dislike|hate)s?\b/g, "not like"],
  [/\b(love|enjoy)s?\b/g, "like"],
  [/\bhas\b/g, "have"],
  [/\bfavourite\b/g, "favorite"],
  [/\bcolour\b/g, "color"],
];
/** Things of which there is one at a time, so that a new value ends the old. */
const ONE_VALUE = [
  /^(lives? in) (?!(?:an?|the) )[^,;]+$/,
  /^(?:is |am )?\d+ (years old)$/,
  /^(favorite [^,;]+?|birthday|time ?zone|age|pronouns) (?:is|are) [^,;]+$/,
];

/** What a fact's subject is called. A fact may or may not begin with one of these. */
export type Names = readonly (string | null | undefined)[];

const plain = (words: string) => words.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim();

function spelled(text: string, names: Names) {
  const whole = plain(text);
  const own = names
    .map((name) => plain(name ?? ""))
    .filter((name) => name && whole.startsWith(name) && !/[a-zа-я0-9]/.test(whole.charAt(name.length)));
  const rest = whole.slice(Math.max(0, ...own.map(({ length }) => length)));
  return SPELLINGS.reduce((sofar, [from, to]) => sofar.replace(from, to), rest).replace(
    /^[\s:,]*((i|my|he|she|they|his|her|their) )?/,
    "",
  );
}

/** The words that carry a text's claim, in order. */
export function claimWords(text: string, names: Names = []) {
  return [...segmenter.segment(spelled(text, names))]
    .filter(({ segment, isWordLike }) => isWordLike || /[\p{S}#%]/u.test(segment))
    .map(({ segment }) => segment)
    .filter((word) => !FILLER.has(word))
    .map((word) => (NEGATION.has(word) ? "not" : word.replace(/(?<=[a-z]{2}[a-rt-z])s$/, "")));
}

/** What can be told of two facts about one subject from their words alone. Where in doubt, nothing. */
export function compareFacts(older: string, newer: string, names: Names = []) {
  const [was, is] = [claimWords(older, names), claimWords(newer, names)];
  if (is.length === 0) return older === newer ? "same" : null;
  if (was.join(" ") === is.join(" ")) return "same";
  const affirmed = (words: string[]) => words.filter((word) => word !== "not");
  const denials = was.length + is.length - affirmed(was).length - affirmed(is).length;
  if (denials === 1 && affirmed(was).join(" ") === affirmed(is).join(" ")) return "contradicts";

  const slot = (text: string) => {
    const claim = spelled(text, names).replace(/[.!\s]+$/, "");
    if (/\b(not|and|but|with|during|on weekends)\b/.test(claim)) return undefined;
    return ONE_VALUE.map((pattern) => pattern.exec(claim)?.[1]?.replace("lives", "live")).find(Boolean);
  };
  const nested = coverage(is, was) === 1 || coverage(was, is) === 1;
  return slot(newer) && slot(newer) === slot(older) && !nested ? "contradicts" : null;
}

const LINKS = setOf(
  "not and or but of in on at to for from with as by that this it its was were be been have had will would can we our you your like named called и в на с у я は が を に の で です 的 了 是 我",
);

/** What a text speaks of, whatever it claims. The words are cut short, so that their endings do not count. */
export const topicWords = (text: string, names: Names = []) =>
  claimWords(text, names)
    .filter((word) => !LINKS.has(word))
    .map((word) => {
      if (/^\p{Script=Hangul}/u.test(word)) return word.slice(0, 2);
      if (/^\p{Script=Cyrillic}/u.test(word)) return word.slice(0, 4);
      return /^\p{L}+$/u.test(word) ? word.replace(/(?<=.{3})(ing|ed|e)$/, "").slice(0, 5) : word;
    });

/** The share of the first list's words that the second has too. */
export function coverage(words: readonly string[], within: readonly string[]) {
  const [own, other] = [new Set(words), new Set(within)];
  return own.size === 0 ? 0 : [...own].filter((word) => other.has(word)).length / own.size;
}
