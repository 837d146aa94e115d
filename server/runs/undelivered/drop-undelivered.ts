import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { outbox } from "../../../db/schema/index.ts";
import { GIVEN_UP } from "./find-undelivered.ts";

/** Once somebody has deleted one of the parts that a message got out, its rest is not to be retried. */
export function dropUndelivered(tx: Tx, conversationId: string, deletedIds: string[], problem: string) {
  const deleted = sql`array(select jsonb_array_elements_text(${JSON.stringify(deletedIds)}::text::jsonb))`;
  return tx
    .update(outbox)
    .set({ problem, undeliveredAt: null })
    .where(
      and(
        eq(outbox.conversationId, conversationId),
        GIVEN_UP,
        sql`(${outbox.postedIds} - coalesce(${outbox.progress} ->> 'removing', '')) ?| ${deleted}`,
      ),
    );
}
