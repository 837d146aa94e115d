import type { Candidate } from "./load-candidates.ts";
import type { AskedWord, Question } from "./read-question.ts";

export interface Setting {
  /** The turns just before and after it. */
  beside: Candidate[];
  /** Someone else's question, which it follows. */
  answers?: Candidate;
  /** The query says "I" or "my", and it may be that person's. */
  isAskers: boolean;
}

/** What a speaker or a date that fits is worth, where a rare word is worth 1. */
const CIRCUMSTANCE = 0.5;
/** Keeps one common word from being a whole match. */
const DOUBT = 0.2;
/** The more words a memory has, the likelier it is to hold some of the query's by chance. */
const DOUBT_PER_WORD = 0.015;
/** The closeness at which meaning neither adds to the words nor takes away, and that at which it is enough alone. */
const NEUTRAL = 0.75;
const ENOUGH = 0.95;
const PER_CLOSENESS = 0.35;

/** Chance matches multiply with the store, so past 300 memories a match must be a little stronger to mean as much. */
const allowanceForChance = (total: number) => 1 - 0.08 * Math.log10(Math.max(1, total / 300));

const shareHeld = ({ terms }: AskedWord, holder?: Candidate) =>
  terms.filter((term) => holder?.terms.includes(term)).length / Math.max(1, terms.length);

/** How much of one sentence a memory bears out, against how much it does not. */
function coverage(words: AskedWord[], candidate: Candidate, { beside, answers, isAskers }: Setting) {
  let [own, near, fitting, missing] = [0, 0, isAskers ? CIRCUMSTANCE : 0, 0];
  for (const word of words) {
    if (word.standIns.some((term) => candidate.terms.includes(term))) {
      fitting = Math.min(2 * CIRCUMSTANCE, fitting + CIRCUMSTANCE);
      continue;
    }
    const held = Math.max(shareHeld(word, candidate), 0.8 * shareHeld(word, answers));
    const lent = Math.max(0, ...beside.map((turn) => 0.5 * shareHeld(word, turn) - held));
    own += word.weight * held;
    near += word.weight * lent;
    missing += word.weight * (1 - held - lent);
  }
  // The right speaker does not make a message relevant, but any fact answers "what do you know about Ada?".
  const borneOut = own > 0 ? own + near + fitting : fitting * (candidate.isFact && missing === 0 ? 1 : 0.3);
  // A long question has words that even its answer lacks, so each further one counts for less.
  return borneOut / (borneOut + missing ** 0.7 + DOUBT + DOUBT_PER_WORD * Math.min(30, candidate.length));
}

/** From 0 to 1, where a half is worth recalling. It does not depend on which words are rare in the store. */
export function scoreCandidate({ sentences, total }: Question, candidate: Candidate, setting: Setting) {
  const touches = ({ terms, standIns }: AskedWord) =>
    [...terms, ...standIns].some(
      (term) => candidate.terms.includes(term) || setting.answers?.terms.includes(term),
    );
  const touched = sentences.filter((words) => words.some(touches));
  const byWords = Math.max(0, ...touched.map((words) => coverage(words, candidate, setting)));
  const { closeness } = candidate;
  if (closeness === null) return byWords * allowanceForChance(total);
  const score = Math.max(
    0.85 * byWords,
    byWords + PER_CLOSENESS * (closeness - NEUTRAL),
    0.5 + PER_CLOSENESS * (closeness - ENOUGH),
  );
  const eased = score > 0.5 ? 0.5 + Math.tanh(2 * score - 1) / 2 : score;
  // One greeting is very close to another, and no more worth recalling for that.
  return eased * allowanceForChance(total) * (sentences.length > 0 ? 1 : 0.3);
}
