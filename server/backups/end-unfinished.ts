import { sql } from "drizzle-orm";
import { readTables } from "../../db/backups/catalogue.ts";
import type { Tx } from "../../db/database.ts";
import { nextTime } from "../schedules/times.ts";

export const RESTORED = "Troupe was restored from a backup, and this may have been said since that was made.";

/**
 * What was under way when a backup was made, or has fallen due since, has most likely been said by now. So it
 * ends, with that as its reason. This is plain SQL because the database may stay an earlier release's.
 */
export async function endUnfinished(tx: Tx) {
  const tables = await readTables(tx);
  const has = (table: string, column = "id") =>
    tables.some(({ name, columns }) => name === table && columns.some((one) => one.name === column));

  const replies = await tx.execute(sql`
    with ended as (
      update runs set state = 'cancelled', reason = ${RESTORED}, ended_at = now()
        ${has("runs", "client_request") ? sql`, client_request = null` : sql``}
      where ended_at is null returning id, attempt)
    insert into tape_entries (run_id, attempt, type, data)
    select id, attempt, 'state', '{"state": "cancelled"}' from ended returning run_id`);
  if (has("approvals")) {
    await tx.execute(sql`delete from tool_calls`);
    await tx.execute(sql`update approvals set state = 'withdrawn', card_tries = 0 where state = 'pending'`);
  }

  // A finished one joins the undelivered messages, where staff can have it sent after all.
  const listed = sql`, undelivered_at = case when state <> 'writing' then now() end`;
  const messages = await tx.execute(sql`
    update outbox set state = 'failed', problem = ${RESTORED} ${has("outbox", "undelivered_at") ? listed : sql``}
    where state in ('writing', 'waiting') or (state = 'scheduled' and deliver_at <= now()) returning id`);

  // Or the mentions since the backup would be taken for missed ones, and answered again.
  await tx.execute(sql`update bots set session_started_at = now() where session_started_at is not null`);
  if (has("shards", "heard_until"))
    await tx.execute(
      sql`update shards set heard_until = now(), heard_in = '{}' where heard_until is not null`,
    );

  const schedules = has("schedules") ? await passOverSchedules(tx) : 0;
  return { replies: replies.length, messages: messages.length, schedules };
}

async function passOverSchedules(tx: Tx) {
  const due = await tx.execute<{ id: string; cron: string | null; time_zone: string }>(
    sql`select id, cron, time_zone from schedules where next_at <= now() and cancelled_at is null`,
  );
  for (const { id, cron, time_zone } of due) {
    const nextAt = cron && nextTime(cron, time_zone, new Date());
    await tx.execute(
      nextAt
        ? sql`update schedules set next_at = ${nextAt.toISOString()}, problem = ${RESTORED} where id = ${id}`
        : sql`delete from schedules where id = ${id}`,
    );
  }
  return due.length;
}
