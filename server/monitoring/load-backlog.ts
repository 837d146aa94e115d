import { and, isNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { outbox } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { GIVEN_UP } from "../runs/undelivered/find-undelivered.ts";

export type Backlog = {
  waitingRuns: number;
  runningRuns: number;
  runsAwaitingApproval: number;
  /** Seconds, and 0 if none waits. */
  oldestRunWait: number;
  waitingMessages: number;
  scheduledMessages: number;
  oldestMessageWait: number;
  /** Given up on, until somebody retries or dismisses them. */
  undeliveredMessages: number;
};

/** The work that is not done yet. Each part reads a partial index of open rows, so history costs it nothing. */
export async function loadBacklog(db: Queryable): Promise<Backlog> {
  // A run that has been through an approval has waited for a person, and not for a worker.
  const rows = await db.execute<Backlog>(sql`
    select * from (
      select count(*) filter (where state = 'accepted')::int as "waitingRuns",
        count(*) filter (where state = 'in_progress')::int as "runningRuns",
        count(*) filter (where state = 'pending_approval')::int as "runsAwaitingApproval",
        greatest(0, extract(epoch from now() - min(created_at) filter (where state = 'accepted' and resumes = 0)))::float8
          as "oldestRunWait"
      from runs where ended_at is null
    ) open_runs, (
      select count(*) filter (where not scheduled)::int as "waitingMessages",
        count(*) filter (where scheduled)::int as "scheduledMessages",
        greatest(0, extract(epoch from now() - min(deliver_at)))::float8 as "oldestMessageWait"
      from (
        select false as scheduled, deliver_at from outbox where state = 'waiting'
        union all select true, deliver_at from outbox where state = 'scheduled'
      ) entries
    ) unsent, (
      select count(*)::int as "undeliveredMessages" from ${outbox} where ${and(GIVEN_UP, isNull(outbox.dismissedAt))}
    ) given_up`);
  return found(rows, "backlog");
}
