import { sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { rawStatement } from "../../../db/statement.ts";
import { datesNamed, isDateWord } from "./date-terms.ts";
import { speakerTerm, splitWords, type Word } from "./split-words.ts";
import { wordWeight } from "./word-weight.ts";

export interface AskedWord {
  /** None for a stop word. */
  terms: string[];
  /** How much it says of the subject. 0 for small talk and for a persona's name. */
  weight: number;
  /** A memory's speaker or date can stand in for it, if it is a name or part of a date. */
  standIns: string[];
}

export interface Question {
  /** Only the words that say something, so none for small talk. */
  sentences: AskedWord[][];
  /** The terms that some memory of the space holds, rarest first, with how many do. */
  counts: Map<string, number>;
  /** The terms of the speakers that it names. */
  speakers: string[];
  /** How many memories the space has. */
  total: number;
  /** It says "I" or "my". */
  isPersonal: boolean;
  /** Without its small talk and the names of personas and speakers, which would blur its embedding. */
  gist: string;
}

const MAX_CHARACTERS = 4000;
/** Embedding takes longer with every word, and a long text comes out close to nothing. */
const MAX_GIST = 500;
const MAX_TERMS = 32;
const SENTENCE_END = /(?<=[.!?…])\s+|(?<=[。！？\n])/u;
const FIRST_PERSON =
  /\b(?:i|my|mine)\b|(?<!\p{L})(?:я|меня|мо[йяеёию]\p{L}{0,2}|내가?|제가?)(?!\p{L})|[私僕俺我]/iu;
/** Small talk whose words mean something elsewhere. */
const SET_PHRASES =
  /\b(?:(?:good|nice|great) (?:night|job|work|luck|day|point|call)|long time,? no see|take care|never mind|no problem|of course|my bad|fair enough|makes sense|what time is it)\b/gi;
const IMPERSONAL = /\b(?:how (?:do|can|should|would)|what should) i\b/gi;

/** Both ends of a long message, where its point usually is. */
const clipped = (text: string, most: number) =>
  text.length > most
    ? `${text.slice(0, most / 2)}
${text.slice(-most / 2)}`
    : text;

const countTerms = rawStatement<
  Record<"spaceId" | "stemmed" | "exact", string>,
  { piece: string; term: string; count: number }
>(
  ({ spaceId, stemmed, exact }) => sql`
    with asked as (
      select piece, term
      from string_to_table(${stemmed}::text, ' ') piece, unnest(tsvector_to_array(to_tsvector('russian', piece))) term
      union all select piece, piece from string_to_table(${exact}::text, ' ') piece
      union all select '', ''
    )
    select piece, term, coalesce(count, 0) as count from asked left join (
      select term, sum(memories)::int as count from memory_terms
      where space_id = ${spaceId} and term = any(array(select term from asked)) group by term
    ) counted using (term)`,
);

const selectNames = rawStatement<{ spaceId: string }, { name: string }>(
  ({ spaceId }) =>
    sql`select name from personas where (space_id = ${spaceId} or shared) and deleted_at is null`,
);

/** Stems the words, and counts the memories that hold each term. */
function lookUp(db: Queryable, spaceId: string, words: Word[], dates: string[]) {
  const list = (pieces: string[]) => [...new Set(pieces)].join(" ");
  const stemmed = words.flatMap((word) => (word.stemmed ? word.pieces : []));
  const exact = words.flatMap((word) => [speakerTerm(word), ...(word.stemmed ? [] : word.pieces)]);
  return countTerms(db, { spaceId, stemmed: list(stemmed), exact: list([...exact, ...dates]) });
}

async function personaNames(db: Queryable, spaceId: string) {
  const rows = await selectNames(db, { spaceId });
  // Only the first word: the rest of "Wren the Lighthouse Keeper" are subjects in their own right.
  return new Set(rows.flatMap(({ name }) => splitWords(name.replace(/^the /i, ""))[0]?.text ?? []));
}

/** Works out what a query asks for. */
export async function readQuestion(db: Queryable, spaceId: string, query: string): Promise<Question> {
  const text = clipped(query, MAX_CHARACTERS).toWellFormed();
  const split = text
    .split(SENTENCE_END)
    .map((sentence) => ({ sentence, words: splitWords(sentence.replace(SET_PHRASES, " ")) }));
  const dates = datesNamed(text, new Date());
  const [rows, personas] = await Promise.all([
    lookUp(
      db,
      spaceId,
      split.flatMap(({ words }) => words),
      dates,
    ),
    personaNames(db, spaceId),
  ]);
  const byPiece = Map.groupBy(rows, (row) => row.piece);
  const countOf = new Map(rows.map((row) => [row.term, row.count]));
  const capitalised = new Set(
    splitWords(text.match(/(?<=[^.!?] )\p{Lu}\p{Ll}+/gu)?.join(" ") ?? "").map((word) => word.text),
  );

  function read(word: Word): AskedWord {
    const terms = word.pieces.flatMap((piece) => byPiece.get(piece)?.map((row) => row.term) ?? []);
    if (personas.has(word.text)) return { terms, weight: 0, standIns: [] };
    const weight = terms.length > 0 ? wordWeight(word) : 0;
    if (countOf.get(speakerTerm(word)) && (weight > 0 || capitalised.has(word.text)))
      return { terms, weight: Math.max(weight, 0.5), standIns: [speakerTerm(word)] };
    return { terms, weight, standIns: isDateWord(word.text) ? dates : [] };
  }
  const sentences = split.map(({ words }) =>
    [...new Map(words.map((word) => [word.text, word])).values()].map(read),
  );

  const words = sentences.flat();
  const telling = words.filter((word) => word.weight > 0);
  const wanted = new Set([...dates, ...(telling.length > 0 ? telling : words).flatMap((word) => word.terms)]);
  const held = [...countOf]
    .filter(([term, count]) => count > 0 && wanted.has(term))
    .sort((a, b) => a[1] - b[1]);
  const speakers = [...new Set(words.flatMap((word) => word.standIns))].filter((term) =>
    term.startsWith("@"),
  );
  const isName = ([word]: Word[]) =>
    word && (personas.has(word.text) || speakers.includes(speakerTerm(word)));
  const withoutNames = (sentence: string) =>
    sentence.replace(/@?[\p{sc=Latin}\p{sc=Cyrillic}]+(?:['’]s)?,? ?/gu, (word) =>
      isName(splitWords(word)) ? "" : word,
    );
  const gist = split.filter((_, at) => sentences[at]?.some((word) => word.weight > 0));

  return {
    sentences: sentences
      .map((all) => all.filter(({ weight }) => weight > 0))
      .filter((some) => some.length > 0),
    counts: new Map(held.slice(0, MAX_TERMS)),
    speakers,
    total: countOf.get("") ?? 0,
    isPersonal: FIRST_PERSON.test(text.replace(IMPERSONAL, "")),
    gist: clipped(gist.map(({ sentence }) => withoutNames(sentence)).join(" ") || text, MAX_GIST),
  };
}
