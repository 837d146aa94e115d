import { sql } from "drizzle-orm";
import { toSql } from "pgvector";
import { BudgetError } from "../../models/budgets/budget-error.ts";
import { ModelError } from "../../models/model-error.ts";
import type { Services } from "../../services.ts";
import type { Embedder } from "./load-embedder.ts";

/** Small, so that a new message never waits long behind one, nor a reply behind its writing. */
const BATCH = 16;
/** How soon one that was being changed is tried again. */
export const RETRY_MS = 500;
const SHORT_CHARACTERS = 300;

/** Without its speaker, whose name would make all that they say seem alike. */
const WORDING = sql`concat_ws(': ', section, text)`;

const SPACE = sql`(select space_id from memories where id = memory_id)`;
const IS_FREE = sql`(claimed_until is null or claimed_until < now())`;
const OVER_BUDGET_MS = 60_000;

const isRefusal = (error: unknown) =>
  error instanceof ModelError && ["rejected", "context_too_long"].includes(error.kind);

/** Embeds the next few memories that no other process is at, and tells how many. */
export async function embedBatch(
  { db, embeddings: { overBudget } }: Services,
  embedder: Embedder,
  signal: AbortSignal,
  spaceId?: string,
) {
  for (const [id, until] of overBudget) if (until < Date.now()) overBudget.delete(id);
  // One budget pays for a call, so a provider's batch is of one space: that of the first in line.
  const firstInLine = sql`(
    select ${SPACE} from embedding_queue
    where ${IS_FREE} and ${SPACE} <> all(${`{${[...overBudget.keys()].join()}}`}::text::uuid[])
    order by priority desc limit 1)`;
  const only = spaceId ?? (embedder.paid && firstInLine);
  const claimed = await db.execute<{ id: string; space: string; wording: string }>(sql`
    with next as materialized (
      select memory_id from embedding_queue
      where ${IS_FREE} ${only ? sql`and ${SPACE} = ${only}` : sql``}
      order by priority desc limit ${BATCH} for update skip locked
    ), claimed as (
      update embedding_queue set claimed_until = now() + interval '1 minute'
      where memory_id = any(array(select memory_id from next)) returning memory_id
    )
    select id, space_id as space, ${WORDING} as wording from memories where id = any(array(select memory_id from claimed))`);
  const [first] = claimed;
  if (!first) return 0;
  const ids = `{${claimed.map(({ id }) => id).join()}}`;
  const release = (afterMs: number) =>
    db.execute(sql`
      update embedding_queue set claimed_until = now() + ${afterMs}::int * interval '1 ms'
      where memory_id = any(array(select memory_id from embedding_queue
        where memory_id = any(${ids}::text::uuid[]) and claimed_until is not null for update skip locked))`);
  const texts = claimed.map(({ wording }) => wording);

  const vectors = await embedder
    .embed(texts, signal, { spaceId: first.space })
    .catch((error) => {
      if (!isRefusal(error)) throw error;
      return embedder.embed(
        texts.map((text) => text.slice(0, SHORT_CHARACTERS)),
        signal,
        { spaceId: first.space },
      );
    })
    .catch(async (error) => {
      // Texts that were refused stay claimed for a while, so that the rest get past them.
      if (!isRefusal(error)) await release(0);
      if (spaceId || !(error instanceof BudgetError)) throw error;
    });
  if (!vectors) {
    // Its memories stay queued, and other spaces' go ahead.
    overBudget.set(first.space, Date.now() + OVER_BUDGET_MS);
    return claimed.length;
  }

  // A memory that was reworded or erased meanwhile, or is being so now, must not get the vector of its old words.
  const made = claimed.map((row, at) => ({ ...row, embedding: toSql(vectors[at] ?? []) }));
  await db.execute(sql`
    with unchanged as (
      select made.id, made.embedding
      from json_to_recordset(${JSON.stringify(made)}::text::json) made (id uuid, wording text, embedding text),
        lateral (select from memories where id = made.id and ${WORDING} = made.wording for share skip locked) kept
      where exists (select from search_index where model = ${embedder.key})
    ), done as (
      delete from embedding_queue where memory_id = any(array(select id from unchanged))
    )
    insert into memory_embeddings (memory_id, model, embedding)
    select id, ${embedder.key}, embedding::vector from unchanged on conflict do nothing`);
  await release(RETRY_MS);
  return claimed.length;
}
