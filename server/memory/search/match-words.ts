import { type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories } from "../../../db/schema/index.ts";
import type { Question } from "./read-question.ts";

/** The most memories that one query reads. Its commoner terms add to their scores, but bring in no more. */
const BUDGET = 5000;
const K1 = 1.2;
const B = 0.1;
/** Of a chat message, in distinct words. Length counts for so little that a store's own mean would change nothing. */
const USUAL_LENGTH = 24;

export const rarity = (count: number, total: number) =>
  Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5));

export const brevity = (length: number) => (K1 + 1) / (1 + K1 * (1 - B + (B * length) / USUAL_LENGTH));

// Terms hold only letters, digits, "#" and "@", so they need no escaping.
export const holdsAny = (terms: string[]) =>
  sql`${memories.terms} @@ ${terms.map((term) => `'${term}'`).join("|")}::text::tsquery`;

/** The ids of the best matches by BM25, best first. */
export async function matchWords(
  db: Queryable,
  { counts, speakers, total }: Question,
  scope: SQL,
  limit: number,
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
  const best = async (condition: SQL) => {
    const rows = await db.execute<{ id: string }>(sql`
      select id from (
        select id, seq, terms, term_count from ${memories} where ${condition} and ${scope} limit ${BUDGET}
      ) memories
      order by (${sql.join([sql`0.1`, ...shares], sql` + `)}) * ${named}
        / (1 + ${K1}::float8 * (1 - ${B}::float8 + ${B / USUAL_LENGTH}::float8 * term_count)) desc, seq desc
      limit ${limit}`);
    return rows.map((row) => row.id);
  };

  const found = new Set<string>();
  // The counts are the whole space's, so its rare terms may all lie outside a narrow scope.
  const attempts = [
    rare.length > 0 && holdsAny(rare),
    common.length > 1 && sql`${holdsAny(common.slice(0, 1))} and ${holdsAny(common.slice(1))}`,
    common.length > 0 && holdsAny(common),
    speakers.length > 0 && holdsAny(speakers),
  ];
  for (const condition of attempts) {
    if (condition && found.size < limit) for (const id of await best(condition)) found.add(id);
  }
  return [...found].slice(0, limit * 2);
}
