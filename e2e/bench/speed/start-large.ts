import postgres from "postgres";
import { openDatabase } from "../../../db/open-database.ts";
import { copyLarge } from "../open-large.ts";
import { reopenSeededSpaces } from "../seed-large.ts";
import { startMeasured } from "./contenders.ts";
import type { Stage } from "./stage.ts";

/** Troupe on a copy of the large database. The stage's server is a new one there, or takes the largest one's place. */
export async function startOnLarge(stack: AsyncDisposableStack, stage: Stage, server: "new" | "largest") {
  const { where } = stack.adopt(await copyLarge(), ({ drop }) => drop());
  const sql = stack.adopt(postgres(where.databaseUrl, { max: 1 }), (client) => client.end());
  if (server === "largest") {
    const [busiest] = await sql`
      select id, space_id, channel_id from conversations where id = (
        select conversation_id from messages group by conversation_id order by count(*) desc limit 1)`;
    await sql`update spaces set platform_id = ${stage.tavern.id} where id = ${busiest.space_id}`;
    await sql`update channels set platform_id = ${stage.general.id} where id = ${busiest.channel_id}`;
    await sql`update conversations set platform_id = ${stage.general.id} where id = ${busiest.id}`;
  }
  const env = { DATABASE_URL: where.databaseUrl, TROUPE_SECRET: "a secret for benchmarks" };
  const troupe = await startMeasured(stack, stage, { kind: "postgres", env });

  // The bot is in none of the seeded servers, so connecting has marked them as left.
  const database = await openDatabase(where);
  await reopenSeededSpaces(database.db).finally(database.close);
  await sql`update spaces set status = 'accepted' where platform_id = ${stage.tavern.id}`;
  return troupe;
}
