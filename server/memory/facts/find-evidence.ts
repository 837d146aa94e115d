import { coverage, type Names, topicWords } from "./compare-facts.ts";

const ENOUGH = 0.5;

/** What a model adds in making a sentence of "I'm 31" or "she/her", or in writing out a date. It claims little. */
const PHRASING = new Set(
  topicWords(
    `years old age uses pronouns prefers wants goes addressed nickname name birthday born lives based located works
    job profession owns pet plans going recently new said says mentioned about every each held takes place
    scheduled server time zone timezone january february march april may june july august september october
    november december лет год года`,
  ),
);
/** In Russian a model begins with the speaker's name in its own alphabet and case. */
const RESPELLED_NAME = /^(?:У )?[А-ЯЁ][а-яё]+ /;
const PRONOUNS = /\b(she|he|they|it)\s*\/\s*(her|him|them|they|its)\b/gi;
/** On their own these are filler words. */
const keepPronouns = (text: string) => text.replace(PRONOUNS, "$1_$2");

export interface Hearing<Said> {
  names: Names;
  /** The speaker's own latest messages, oldest first. */
  own: readonly Said[];
  /** What those answer or correct, whose words a fact may borrow: "Blue" means nothing without its question. */
  framing: readonly string[];
  /** What others said, and what was recalled. */
  foreign: readonly string[];
}

/** The speaker's messages that a fact rests on, best first. None if its words came from anywhere else. */
export function findEvidence<Said extends { text: string }>(fact: string, hearing: Hearing<Said>): Said[] {
  const { names, own, framing, foreign } = hearing;
  const words = topicWords(keepPronouns(fact), names);
  const wordsOf = (text: string) => topicWords(keepPronouns(text)).filter((word) => words.includes(word));
  const ranked = own
    .toReversed()
    .map((said) => ({ said, has: new Set(wordsOf(said.text.replace(/^>.*$/gm, ""))) }))
    .toSorted((a, b) => b.has.size - a.has.size);

  const heard = new Set<string>();
  const evidence = ranked.filter(({ has }) => {
    const before = heard.size;
    for (const word of has) heard.add(word);
    return heard.size > before;
  });
  const said = [...heard, ...framing.flatMap(wordsOf)];
  const support = coverage(words, said);
  const claims = topicWords(keepPronouns(fact).replace(RESPELLED_NAME, ""), names).filter(
    (word) => !PHRASING.has(word) && !/^20\d\d$/.test(word),
  );
  // It is a copy only of a text to which the speaker has added nothing.
  const borrowed = foreign
    .map(wordsOf)
    .some((theirs) => coverage(words, theirs) > support && coverage([...heard], theirs) === 1);
  const isTheirs = Math.max(support, coverage(claims, said)) >= ENOUGH;
  return isTheirs && !borrowed ? evidence.map(({ said }) => said) : [];
}
