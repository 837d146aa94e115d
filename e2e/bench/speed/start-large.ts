import postgres from "postgres";
import { openDatabase } from "../../../db/open-database.ts";
import { copyLarge } from "../open-large.ts";
import { LARGE, reopenSeededSpaces } from "../seed-large.ts";
import { startMeasured } from "./contenders.ts";
import type { Stage } from "./stage.ts";

/** Troupe on a copy of the large database. The stage takes the place of the busiest channel of a seeded server: one of the mean size, or the largest. */
export async function startOnLarge(stack: AsyncDisposableStack, stage: Stage, server: "mean" | "largest") {
  const { where } = stack.adopt(await copyLarge(), ({ drop }) => drop());
  const sql = stack.adopt(postgres(where.databaseUrl, { max: 1 }), (client) => client.end());
  const [busiest] = await sql`
    with sizes as (
      select id, space_id, channel_id, size, sum(size) over (partition by space_id) as in_space
      from conversations join (select conversation_id as id, count(*) as size from messages group by 1) counted using (id)
    )
    select * from sizes where channel_id is not null
    order by abs(in_space - ${server === "mean" ? LARGE.messages / LARGE.spaces : LARGE.messages}), size desc limit 1`;
  await sql`update spaces set platform_id = ${stage.tavern.id} where id = ${busiest.space_id}`;
  await sql`update channels set platform_id = ${stage.general.id} where id = ${busiest.channel_id}`;
  await sql`update conversations set platform_id = ${stage.general.id} where id = ${busiest.id}`;
  // The empty database has no budgets either, and hundreds of turns would use these up.
  await sql`delete from budgets`;
  const env = { DATABASE_URL: where.databaseUrl, TROUPE_SECRET: "a secret for benchmarks" };
  const troupe = await startMeasured(stack, stage, { kind: "postgres", env });

  // The bot is in none of the seeded servers, so connecting has marked them as left.
  const database = await openDatabase(where);
  await reopenSeededSpaces(database.db).finally(database.close);
  return troupe;
}
