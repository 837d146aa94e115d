import { type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories } from "../../../db/schema/index.ts";
import { rawStatement } from "../../../db/statement.ts";
import { closeness } from "../embeddings/measure-model.ts";
import { cosineTo, type Meaning } from "./match-meaning.ts";
import type { Question } from "./read-question.ts";

/** What ranking needs to know of a memory. */
export type Candidate = {
  id: string;
  seq: number;
  /** Whom it is about, or else who said it. */
  personId: string | null;
  length: number;
  /** It ends in a question mark. */
  asks: boolean;
  /** It is that one question and no more. */
  onlyAsks: boolean;
  isFact: boolean;
  speaker: string | null;
  /** Which of the question's terms it holds. */
  terms: string[];
  /** Of its meaning to the question's, if both have embeddings. */
  closeness: number | null;
  /** The ids of the turns before and after it, nearest first. */
  before: string[];
  after: string[];
};

const TURNS_EACH_WAY = 2;

/** Adjacent journal entries of one sitting, in a conversation or an import. */
function turns(side: "<" | ">") {
  const next = (same: SQL) => sql`(
    select id, seq, said_at from memories turn where ${same} and turn.seq ${sql.raw(side)} seed.seq
    order by turn.seq ${sql.raw(side === "<" ? "desc" : "asc")} limit ${sql.raw(String(TURNS_EACH_WAY))})`;
  return sql`(select coalesce(json_agg(id order by abs(seq - seed.seq)), '[]') from (
      ${next(sql`turn.conversation_id = seed.conversation_id and turn.kind = 'journal'`)} union all
      select * from ${next(sql`seed.conversation_id is null and turn.space_id = seed.space_id`)} imported
      where exists (select from memories where id = imported.id and conversation_id is null and kind = 'journal')
    ) near
    where seed.kind = 'journal' and abs(extract(epoch from near.said_at - seed.said_at)) < 3 * 3600)`;
}

const selectAround = rawStatement<{ seeds: string[] }, Pick<Candidate, "id" | "before" | "after">>(
  ({ seeds }) => sql`
    select id, ${turns("<")} as before, ${turns(">")} as after from memories seed where id = any(${seeds})`,
);

const selectCandidates = rawStatement<
  { ids: string[]; asked: string[]; scope: SQL; cosine: SQL | null },
  Omit<Candidate, "before" | "after" | "closeness"> & { cosine: number | null }
>(
  ({ ids, asked, scope, cosine }) => sql`
    select id, seq::float8, coalesce(about_id, author_id) as "personId",
      term_count as length, right(text, 1) in ('?', '？') as asks,
      kind = 'journal' and right(text, 1) in ('?', '？') and term_count < 20 and text !~ '[.!。！]' as "onlyAsks",
      kind = 'fact' as "isFact", author_name as speaker, ${cosine} as cosine,
      tsvector_to_array(ts_delete(terms, tsvector_to_array(ts_delete(terms, ${asked}::text[])))) as terms
    from (select * from ${memories} where id = any(${ids}) offset 0) memories where ${scope}`,
);

/** The matches and their neighbours. A neighbour outside the scope is left out, so it neither shows nor counts. */
export async function loadCandidates(
  db: Queryable,
  { counts, speakers }: Question,
  scope: SQL,
  seeds: string[],
  meaning?: Meaning,
): Promise<Candidate[]> {
  if (seeds.length === 0) return [];
  const around = await selectAround(db, { seeds });
  const neighbours = new Map(around.map((row) => [row.id, row]));
  const ids = [...new Set(around.flatMap(({ id, before, after }) => [id, ...before, ...after]))];

  const asked = [...counts.keys(), ...speakers];
  const rows = await selectCandidates(db, { ids, asked, scope, cosine: meaning ? cosineTo(meaning) : null });
  return rows.map(({ cosine, ...row }) => ({
    before: [],
    after: [],
    ...neighbours.get(row.id),
    ...row,
    closeness: meaning && cosine !== null ? closeness(cosine, meaning.index) : null,
  }));
}
