import { sql } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import type { Recorded } from "./evidence.ts";

/** Every run and silence, by the id that Discord gave its message. */
export async function readRecords(db: Pick<Db, "execute">): Promise<Recorded[]> {
  const rows = await db.execute<Recorded & Record<string, unknown>>(sql`
    select asked.platform_id as "messageId", personas.name as persona,
      case when runs.state <> 'done' then runs.reason when outbox.state = 'failed' then outbox.problem end as reason,
      runs.ended_at is null or coalesce(outbox.state in ('writing', 'waiting'), false)
        or exists (select from approvals where run_id = runs.id and card_state is distinct from state and card_tries < 10) as open,
      (select count(*)::int from messages reply
        where reply.conversation_id = runs.conversation_id and reply.reply_to_id = runs.trigger_id
          and reply.persona_id = runs.persona_id) as logged
    from runs
    join platform_messages asked on asked.message_id = runs.trigger_id
    join personas on personas.id = runs.persona_id
    left join outbox on outbox.run_id = runs.id
    union all
    select asked.platform_id, null, silences.reason, false, 0
    from silences join platform_messages asked on asked.message_id = silences.message_id`);
  return [...rows];
}
