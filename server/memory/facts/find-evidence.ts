import { coverage, type Names, topicWords } from "./compare-facts.ts";

const ENOUGH = 0.5;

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
  const words = topicWords(fact, names);
  const wordsOf = (text: string) => topicWords(text).filter((word) => words.includes(word));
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
  const support = coverage(words, [...heard, ...framing.flatMap(wordsOf)]);
  const borrowed = foreign.some((text) => coverage(words, wordsOf(text)) > support);
  return support >= ENOUGH && !borrowed ? evidence.map(({ said }) => said) : [];
}
