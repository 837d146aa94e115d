import { sql } from "drizzle-orm";
import type { Services } from "../../services.ts";

/** Long enough to set a month beside the same month a year before. */
export const LEDGER_DAYS = 400;
const BATCH = 5000;

/** Settles the calls that a crash left at their prompts, and removes old calls and the tallies that no limit needs. */
export async function tendLedger({ db }: Services) {
  const lapsed = await db.execute<{ id: string }>(sql`
    select id from model_calls where state = 'reserved' and held_until < now() - interval '1 minute'`);
  // One at a time, as calls are settled, so that the tallies are locked in the same order.
  for (const { id } of lapsed) {
    await db.execute(sql`
      update model_calls
      set state = 'failed', error_kind = 'interrupted', input_tokens = coalesce(held_prompt_tokens, 0),
        output_tokens = 0, cost = held_prompt_cost, estimated = true, reply = false, ended_at = held_until,
        held_until = null, held_by = null, held_roles = null, held_prompt_tokens = null, held_prompt_cost = null
      where id = ${id} and state = 'reserved' and held_until < now()`);
  }

  await db.execute(sql`
    delete from budget_tallies where id in (
      select id from budget_tallies tally
      where ends_at < now() - interval '1 minute' or person_id is not null and not exists (
        select from budgets
        where scope in ('each_person', 'each_holder', 'person') and measure = tally.measure
          and space_id is not distinct from tally.space_id
      )
      for update skip locked)`);

  for (;;) {
    const removed = await db.execute(sql`
      delete from model_calls where id in (
        select id from model_calls where created_at < now() - ${LEDGER_DAYS}::int * interval '1 day' limit ${BATCH}
      ) returning 1`);
    if (removed.length < BATCH) return;
  }
}
