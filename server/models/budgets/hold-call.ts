import { eq, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { budgetTallies } from "../../../db/schema/index.ts";
import { costOf } from "../price.ts";
import { LEASE_END } from "./leases.ts";
import { type Account, loadBooks } from "./load-books.ts";
import { needsOf, worstCase } from "./needs.ts";
import { isReply, type PlannedCall } from "./planned-call.ts";
import { isBeyond, type Need, refuse } from "./refusals.ts";

/** What a call names may have been deleted since it was planned. */
const ifPresent = (table: string, id: string | null | undefined) =>
  id ? sql`(select id from ${sql.identifier(table)} where id = ${id})` : null;

function insertCall(id: string, call: PlannedCall, unless: SQL) {
  const { payer, purpose, model } = call;
  const most = worstCase(call);
  const prompt = { inputTokens: call.inputTokens, outputTokens: 0, cacheReadTokens: 0, cacheWriteTokens: 0 };
  return sql`
    insert into model_calls (id, purpose, space_id, person_id, persona_id, run_id, model_id, model_name, own_key,
      state, input_tokens, output_tokens, cost, reply, held_until, held_by, held_roles, created_at,
      held_prompt_tokens, held_prompt_cost, via_api)
    select ${id}, ${purpose}, ${ifPresent("spaces", payer.spaceId)}, ${ifPresent("people", payer.personId)},
      ${ifPresent("personas", payer.personaId)}, ${ifPresent("runs", payer.runId)}, ${ifPresent("models", model.id)},
      ${model.modelId}, ${model.ownKey}, 'reserved', ${most.inputTokens}, ${most.outputTokens}, ${most.cost},
      ${isReply(call)} and not replied, ${LEASE_END}, ${payer.personId ?? null}, "roleIds", at,
      ${prompt.inputTokens}, ${model.price && costOf(prompt, model.price)}, ${payer.viaApi ?? false}
    from facts where not exists (select from ${unless})`;
}

/** Throws if what has been settled leaves no room. */
async function requireRoom(db: Db, needs: Need[], { model }: PlannedCall, now: Date) {
  const refusal = refuse(needs, model.modelId, now);
  if (!refusal) return;
  const full = needs.filter((need) => need.amount !== null && isBeyond(need));
  const ids = full.map(({ account }) => account.tallyId);
  // One at a time, so that it cannot deadlock with a call that is being settled.
  for (const id of ids)
    await db.update(budgetTallies).set({ refusedAt: sql`now()` }).where(eq(budgetTallies.id, id));
  throw refusal;
}

/**
 * Writes a call's worst case into the ledger if every hard limit has room for it. Otherwise it throws a `BudgetError`,
 * or returns the limit that is full only because of other calls' reservations.
 */
export async function holdCall(db: Db, id: string, call: PlannedCall): Promise<Account | null> {
  const { payer, purpose, model } = call;
  const books = await loadBooks(db, payer, insertCall(id, call, sql`limits`));
  if (!books) return null;

  const most = worstCase(call);
  const replies = Number(isReply(call) && !books.replied);
  const amounts = { money: most.cost, tokens: most.inputTokens + most.outputTokens, replies };
  // Whoever tests a connection owns its key, and must be able to before its model has a price.
  const needs = purpose === "test" ? [] : needsOf(books.accounts, model, amounts);
  await requireRoom(db, needs, call, books.at);

  const ceilings = needs.map(({ account, amount }, place) => ({
    place,
    tally_id: account.tallyId,
    most: account.hard - (amount ?? 0),
  }));
  const full = await db.execute<{ place: number; settled: string }>(sql`
    with facts as (
      select ${books.at.toISOString()}::timestamptz as at, ${books.replied}::boolean as replied,
        array(select json_array_elements_text(${JSON.stringify(books.roleIds)}::text::json)) as "roleIds"
    ), crowded as materialized (
      select * from tallies_without_room(${JSON.stringify(ceilings)}::text::json,
        ${payer.personId ?? null}, ${payer.runId ?? null}, ${purpose === "reply"})
      where ${needs.length > 0}
    ), made as (${insertCall(id, call, sql`crowded`)})
    select * from crowded order by place`);

  const crowded = full.flatMap(({ place, settled }) => {
    const need = needs[place];
    return need ? { ...need, account: { ...need.account, used: Number(settled) } } : [];
  });
  await requireRoom(db, crowded, call, books.at);
  return crowded[0]?.account ?? null;
}
