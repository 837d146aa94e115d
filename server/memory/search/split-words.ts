import { sql } from "drizzle-orm";

/** A word and what it is indexed under. */
export interface Word {
  text: string;
  /** Postgres stems it, or drops it as a stop word. Its `russian` configuration does English too. */
  stemmed: boolean;
  pieces: string[];
}

const MAX_WORD_LENGTH = 64;
const segmenter = new Intl.Segmenter("en", { granularity: "word" });

const RUNS =
  /\p{sc=Hangul}+|[\p{sc=Katakana}ー]{2,}|[\p{sc=Latin}\p{sc=Cyrillic}\d]+|(?:(?![\p{sc=Hangul}\p{sc=Latin}\p{sc=Cyrillic}\d]|[\p{sc=Katakana}ー]{2})[\p{L}\p{M}\p{N}]){1,500}/gu;
const CLITICS = /(?<=[a-z])(?:n['’]t|['’](?:s|m|d|re|ve|ll))\b/g;
const KOREAN_PARTICLE =
  /(?<=.)(?:이에요|입니다|이라고|에서는|에게|에서|으로|한테|까지|부터|이야|예요|이랑|[은는이가을를의에도로와과야랑])$/u;

export const fold = (text: string) =>
  text
    .normalize("NFKD")
    .replace(/(?<=\p{sc=Latin})\p{M}+/gu, "")
    .normalize("NFKC")
    .toLowerCase()
    .replaceAll("ё", "е");

const pairs = (text: string) =>
  text.length < 2 ? [text] : Array.from({ length: text.length - 1 }, (_, at) => text.slice(at, at + 2));

function wordsOfRun(run: string): Word[] {
  if (/^[\p{sc=Latin}\p{sc=Cyrillic}\d]/u.test(run)) return [{ text: run, stemmed: true, pieces: [run] }];
  if (/^\p{sc=Hangul}/u.test(run)) {
    const text = run.replace(KOREAN_PARTICLE, "");
    return [{ text, stemmed: false, pieces: pairs(text) }];
  }
  if (/^[\p{sc=Katakana}ー]{2}/u.test(run)) return [{ text: run, stemmed: false, pieces: pairs(run) }];
  // The segmenter cuts the same compound differently in different sentences, so its characters count too.
  return Array.from(segmenter.segment(run), ({ segment: text }) => ({
    text,
    stemmed: false,
    pieces: [...new Set([text, ...(text.match(/\p{sc=Han}/gu) ?? [])])],
  }));
}

/** Postgres's own parser takes `pizza/pasta` for a path, and cannot cut scripts that have no spaces. */
export const splitWords = (text: string): Word[] =>
  (fold(text).replace(CLITICS, "").match(RUNS) ?? [])
    .flatMap(wordsOfRun)
    .map((word) => (word.stemmed ? { ...word, pieces: [word.text.slice(0, MAX_WORD_LENGTH)] } : word));

/** Stands for having been said by someone of that name. Unstemmed, because Will and Don are stop words. */
export const speakerTerm = ({ text }: Pick<Word, "text">) => `@${text.slice(0, MAX_WORD_LENGTH)}`;

/** The `tsvector` of some words. */
export function termsOf(words: Word[], more: string[] = []) {
  const pieces = (stemmed: boolean) => [
    ...new Set(words.filter((word) => word.stemmed === stemmed).flatMap((word) => word.pieces)),
  ];
  return sql`(strip(to_tsvector('russian', ${pieces(true).join(" ")}::text))
    || array_to_tsvector(string_to_array(${[...pieces(false), ...more].join(" ")}::text, ' ')))`;
}
