import { type Placeholder, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories } from "../../../db/schema/index.ts";
import { rawStatement } from "../../../db/statement.ts";
import type { Question } from "./read-question.ts";

/** The most memories that one query reads. Its commoner terms add to their scores, but bring in no more. */
const BUDGET = 5000;
const CANDIDATES = 60;
/** Of a space, in memories. */
const SMALL = 3000;
const TERMS_AT_A_TIME = 8;
const K1 = 1.2;
const B = 0.1;
/** Of a chat message, in distinct words. Length counts for so little that a store's own mean would change nothing. */
const USUAL_LENGTH = 24;

export const rarity = (count: number, total: number) =>
  Math.log(1 + (Math.max(0, total - count) + 0.5) / (count + 0.5));

export const brevity = (length: number) => (K1 + 1) / (1 + K1 * (1 - B + (B * length) / USUAL_LENGTH));

// Terms hold only letters, digits, "#" and "@", so they need no escaping.
const anyOf = (terms: string[]) => `(${terms.map((term) => `'${term}'`).join("|")})`;
// The subquery hides the terms from the planner, which for many of them would read the whole table.
const holds = (query: Placeholder) => sql`${memories.terms} @@ (select ${query}::text::tsquery)`;

type Asked = { match: string; scope: SQL; named: string | null; most: number; isSmall: boolean } & Record<
  `term${number}`,
  string
> &
  Record<`weight${number}`, number>;

const selectBest = rawStatement<Asked, { id: string }>((asked) => {
  const { match, scope, named, most, isSmall } = asked;
  const shares = [sql`0.1`];
  for (let at = 0, term = asked.term0; term; term = asked[`term${++at}`])
    shares.push(sql`case when ${holds(term)} then ${asked[`weight${at}`]}::float8 else 0 end`);
  // The index of terms serves all spaces, so a small space is quicker to go through.
  const matches = isSmall ? sql`(${holds(match)}) is true` : holds(match);
  return sql`
    select id from (
      select id, seq, terms, term_count from ${memories} where ${matches} and ${scope} limit ${BUDGET}
    ) memories
    order by (${sql.join(shares, sql` + `)}) * ${named ? sql`case when ${holds(named)} then 2 else 1 end` : sql`1`}
      / (1 + ${K1}::float8 * (1 - ${B}::float8 + ${B / USUAL_LENGTH}::float8 * term_count)) desc, seq desc
    limit (select ${most}::int)`;
});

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
  const weights = [...counts].map(([term, count]) => [anyOf([term]), rarity(count, total)] as const);
  // Terms that count for nothing make up the number, so that a few plans serve all questions.
  while (weights.length % TERMS_AT_A_TIME !== 0) weights.push([anyOf(["#"]), 0]);
  const shares = Object.fromEntries(
    weights.flatMap(([term, weight], at) => [
      [`term${at}`, term],
      [`weight${at}`, weight],
    ]),
  );
  const named = speakers.length > 0 ? anyOf(speakers) : null;
  const most = Math.max(CANDIDATES, wanted);
  const best = async (match: string) =>
    (await selectBest(db, { match, scope, named, most, isSmall: total <= SMALL, ...shares })).map(
      (row) => row.id,
    );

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
