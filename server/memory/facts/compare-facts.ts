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
  /^(lives? in) [^,;]+$/,
  /^(?:is |am )?\d+ (years old)$/,
  /^(favorite [^,;]+?|birthday|time ?zone|age|pronouns) (?:is|are) [^,;]+$/,
];

function spelled(text: string, name?: string | null) {
  const plain = (words: string) => words.normalize("NFKC").toLowerCase().replaceAll("’", "'").trim();
  const whole = SPELLINGS.reduce((sofar, [from, to]) => sofar.replace(from, to), plain(text));
  const own = name ? plain(name) : "";
  const named = own && whole.startsWith(own) && !/[a-zа-я0-9]/.test(whole.charAt(own.length));
  return (named ? whole.slice(own.length) : whole).replace(
    /^[\s:,]*((i|my|he|she|they|his|her|their) )?/,
    "",
  );
}

/** The words that carry a text's claim, in order. `name` is its subject's, which a fact may or may not begin with. */
export function claimWords(text: string, name?: string | null) {
  return [...segmenter.segment(spelled(text, name))]
    .filter(({ segment, isWordLike }) => isWordLike || /[\p{S}#%]/u.test(segment))
    .map(({ segment }) => segment)
    .filter((word) => !FILLER.has(word))
    .map((word) => (NEGATION.has(word) ? "not" : word.replace(/(?<=[a-z]{2}[a-rt-z])s$/, "")));
}

/** What can be told of two facts about one subject from their words alone. Where in doubt, nothing. */
export function compareFacts(older: string, newer: string, name?: string | null) {
  const [was, is] = [claimWords(older, name), claimWords(newer, name)];
  if (is.length === 0) return older === newer ? "same" : null;
  if (was.join(" ") === is.join(" ")) return "same";
  const affirmed = (words: string[]) => words.filter((word) => word !== "not");
  const denials = was.length + is.length - affirmed(was).length - affirmed(is).length;
  if (denials === 1 && affirmed(was).join(" ") === affirmed(is).join(" ")) return "contradicts";

  const slot = (text: string) => {
    const claim = spelled(text, name).replace(/[.!\s]+$/, "");
    if (/\b(not|and|but|with|during|on weekends)\b/.test(claim)) return undefined;
    return ONE_VALUE.map((pattern) => pattern.exec(claim)?.[1]?.replace("lives", "live")).find(Boolean);
  };
  const saysLess = is.every((word) => was.includes(word));
  return slot(newer) && slot(newer) === slot(older) && !saysLess ? "contradicts" : null;
}

/** The share of the first list's words that the second has too. */
export function coverage(words: readonly string[], within: readonly string[]) {
  const [own, other] = [new Set(words), new Set(within)];
  return own.size === 0 ? 0 : [...own].filter((word) => other.has(word)).length / own.size;
}
