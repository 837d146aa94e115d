import { sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { datesNamed } from "./date-terms.ts";
import { splitWords } from "./split-words.ts";
import { wordWeight } from "./word-weight.ts";

export interface AskedWord {
  text: string;
  /** None for a stop word. */
  terms: string[];
  /** How much it says of the subject. 0 for small talk and for a persona's name. */
  weight: number;
}

export interface Question {
  sentences: AskedWord[][];
  dates: string[];
  /** The terms that some memory of the space holds, rarest first, with how many do. */
  counts: Map<string, number>;
  /** How many memories the space has. */
  total: number;
  /** Without the sentences of small talk and the personas' names, which would blur its embedding. */
  gist: string;
}

const MAX_CHARACTERS = 4000;
const MAX_TERMS = 32;
const SENTENCE_END = /(?<=[.!?…])\s+|(?<=[。！？\n])/u;

/** Both ends of a long message, where its point usually is. */
const clipped = (query: string) =>
  query.length > MAX_CHARACTERS
    ? `${query.slice(0, MAX_CHARACTERS / 2)}\n${query.slice(-MAX_CHARACTERS / 2)}`
    : query;

async function lookUp(db: Queryable, spaceId: string, stemmed: string[], exact: string[]) {
  return db.execute<{ piece: string; term: string; count: number }>(sql`
    select piece, term, (select coalesce(sum(memories), 0)::int from memory_terms counted
      where space_id = ${spaceId} and counted.term = asked.term) as count
    from (
      select piece, term from string_to_table(${stemmed.join(" ")}::text, ' ') piece,
        unnest(tsvector_to_array(to_tsvector('russian', piece))) term
      union all select piece, piece from string_to_table(${exact.join(" ")}::text, ' ') piece
      union all select '', ''
    ) asked`);
}

async function personaNames(db: Queryable, spaceId: string) {
  const rows = await db.execute<{ name: string }>(
    sql`select name from personas where (space_id = ${spaceId} or shared) and deleted_at is null`,
  );
  return new Set(rows.flatMap(({ name }) => splitWords(name).map((word) => word.text)));
}

/** Works out what a query asks for. */
export async function readQuestion(db: Queryable, spaceId: string, query: string): Promise<Question> {
  const text = clipped(query).toWellFormed();
  const split = text.split(SENTENCE_END).map((sentence) => ({ sentence, words: splitWords(sentence) }));
  const dates = datesNamed(text, new Date());
  const pieces = (stemmed: boolean) => [
    ...new Set(
      split.flatMap(({ words }) => words.flatMap((word) => (word.stemmed === stemmed ? word.pieces : []))),
    ),
  ];
  const [rows, names] = await Promise.all([
    lookUp(db, spaceId, pieces(true), [...pieces(false), ...dates]),
    personaNames(db, spaceId),
  ]);
  const byPiece = Map.groupBy(rows, (row) => row.piece);

  const sentences = split.map(({ words }) =>
    words.map((word) => {
      const terms = word.pieces.flatMap((piece) => byPiece.get(piece)?.map((row) => row.term) ?? []);
      return {
        text: word.text,
        terms,
        weight: terms.length === 0 || names.has(word.text) ? 0 : wordWeight(word),
      };
    }),
  );
  const telling = sentences.flat().filter((word) => word.weight > 0);
  const wanted = new Set([
    ...dates,
    ...(telling.length > 0 ? telling : sentences.flat()).flatMap((word) => word.terms),
  ]);
  const held = rows.filter((row) => row.count > 0 && wanted.has(row.term)).sort((a, b) => a.count - b.count);

  return {
    sentences,
    dates,
    counts: new Map([...new Map(held.map((row) => [row.term, row.count]))].slice(0, MAX_TERMS)),
    total: byPiece.get("")?.[0]?.count ?? 0,
    gist:
      split
        .filter((_, index) => sentences[index]?.some((word) => word.weight > 0))
        .map(({ sentence }) =>
          sentence.replace(/@?[\p{L}\d]+,? ?/gu, (word) =>
            names.has(splitWords(word)[0]?.text ?? "") ? "" : word,
          ),
        )
        .join(" ")
        .trim() || text,
  };
}
