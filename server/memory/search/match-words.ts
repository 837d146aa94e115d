import { type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories } from "../../../db/schema/index.ts";
import type { Question } from "./read-question.ts";

/** The most memories that one query reads. Its commoner terms add to their scores, but bring in no more. */
const BUDGET = 5000;
const CANDIDATES = 60;
const K1 = 1.2;
const B = 0.1;
/** Of a chat message, in distinct words. Length counts for so little that a store's own mean would change nothing. */
const USUAL_LENGTH = 24;

export const rarity = (count: number, total: number) =>
  Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5));

export const brevity = (length: number) => (K1 + 1) / (1 + K1 * (1 - B + (B * length) / USUAL_LENGTH));

// Terms hold only letters, digits, "#" and "@", so they need no escaping.
const anyOf = (terms: string[]) => `(${terms.map((term) => `'${term}'`).join("|")})`;
const holdsAny = (terms: string[]) => sql`${memories.terms} @@ ${anyOf(terms)}::text::tsquery`;

/** The ids of the best matches by BM25. The commoner terms are tried only while there are fewer than `wanted`. */
export async function matchWords(
  db: Queryable,
  { counts, speakers, total }: Question,
  scope: SQL,
  wanted: number,
) {
  const rare: string[] = [];
  const common: string[] = [];
  let read = 0;
  for (const [term, count] of counts) {
    read += count;
    (read <= BUDGET ? rare : common).push(term);
  }
  const shares = [...counts].map(
    ([term, count]) => sql`case when ${holdsAny([term])} then ${rarity(count, total)}::float8 else 0 end`,
  );
  const named = speakers.length > 0 ? sql`case when ${holdsAny(speakers)} then 2 else 1 end` : sql`1`;
  // The subquery hides the terms from the planner, which for many of them would read the whole table.
  const best = async (match: string) => {
    const rows = await db.execute<{ id: string }>(sql`
      select id from (
        select id, seq, terms, term_count from ${memories} 
        where terms @@ (select ${match}::text::tsquery) and ${scope} limit ${BUDGET}
      ) memories
      order by (${sql.join([sql`0.1`, ...shares], sql` + `)}) * ${named}
        / (1 + ${K1}::float8 * (1 - ${B}::float8 + ${B / USUAL_LENGTH}::float8 * term_count)) desc, seq desc
      limit ${Math.max(CANDIDATES, wanted)}`);
    return rows.map((row) => row.id);
  };

  const found = new Set<string>();
  // The counts are the whole space's, so its rare terms may all lie outside a narrow scope.
  const attempts = [
    rare.length > 0 && anyOf(rare),
    common.length > 1 && `${anyOf(common.slice(0, 1))} & ${anyOf(common.slice(1))}`,
    common.length > 0 && anyOf(common.slice(0, 3)),
    speakers.length > 0 && anyOf(speakers),
  ];
  for (const match of attempts) {
    if (match && found.size < wanted) for (const id of await best(match)) found.add(id);
  }
  return [...found];
}
