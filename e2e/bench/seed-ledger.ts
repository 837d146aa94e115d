import { sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";

const BATCH = 100_000;

/** Spreads calls evenly over the days before now, among all the servers, personas and people that exist. */
export async function seedLedger(db: Db, calls: number, days: number) {
  const oneOf = (list: string) => sql.raw(`${list}[1 + floor(power(random(), 2) * cardinality(${list}))]`);
  for (let first = 0; first < calls; first += BATCH) {
    await db.execute(sql`
      insert into model_calls (created_at, space_id, persona_id, person_id, model_name, purpose, own_key, state,
        error_kind, input_tokens, output_tokens, cache_read_tokens, estimated, cost, cache_saved, routing_saved,
        routing_could_save, first_token_ms, duration_ms)
      select now() - (1 - n / ${calls}::float8) * ${days} * interval '1 day', ${oneOf("space_ids")},
        ${oneOf("persona_ids")}, ${oneOf("person_ids")}, ${oneOf("model_names")},
        case when n % 9 = 0 then 'summary' else 'reply' end, n % 7 = 0,
        case when luck < 0.02 then 'failed' when luck < 0.03 then 'cancelled' else 'complete' end,
        case when luck < 0.015 then 'rate_limit' when luck < 0.02 then 'server_error' end,
        size, size / 20, size * luck, luck between 0.02 and 0.03, case when n % 211 > 0 then size * 1500 end,
        size * luck * 900, n % 5 * 100000, n % 3 * 200000, 300 / (luck + 0.05), 1500 / (luck + 0.1)
      from (
        select n, random() as luck, (500 + random() * 6000)::int as size
        from generate_series(${first}::int, ${Math.min(calls, first + BATCH) - 1}::int) n
      ) drawn, (
        select array(select id from spaces) as space_ids, array(select id from personas) as persona_ids,
          array(select id from people) as person_ids,
          array['large', 'medium', 'small', 'vision', 'fallback', 'spare'] as model_names
      ) lists`);
  }
  await db.execute(sql`analyze model_calls`);
}
