import { sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { rawStatement } from "../../db/statement.ts";
import { found } from "../errors.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import { DEFAULT_CAPACITY } from "./capacity-schema.ts";

export const OVERLOADS = ["server_busy", "overloaded"] as const satisfies SilenceReason[];

export type Overload = (typeof OVERLOADS)[number];

export const isOverload = (reason: SilenceReason): reason is Overload =>
  OVERLOADS.some((overload) => overload === reason);

const countWaiting = rawStatement<{ spaceId: string }, Record<"waiting" | "allowed" | "free", number>>(
  ({ spaceId }) => sql`
    select count(*) filter (where space_id = ${spaceId})::int as waiting,
      coalesce((select waiting_per_space from capacity), ${DEFAULT_CAPACITY.waitingPerSpace}::int) as allowed,
      coalesce((select waiting_in_all from capacity), ${DEFAULT_CAPACITY.waitingInAll}::int) - count(*)::int as free
    from runs where state = 'accepted'`,
);

/**
 * Why the queue takes no more from this space, if it does not. It reads only the index of waiting runs, and takes no
 * lock, so messages that are admitted at the same instant may pass a limit by a few.
 */
export async function checkQueue(db: Queryable, spaceId: string): Promise<Overload | undefined> {
  const { waiting, allowed, free } = found(await countWaiting(db, { spaceId }), "queue");
  if (waiting >= allowed) return "server_busy";
  // No space gets more places than it leaves free, so the longest lines are refused first and a quiet space last.
  return waiting >= free ? "overloaded" : undefined;
}
