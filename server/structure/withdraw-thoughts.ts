import { and, eq, gt, isNull, or, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";

const WITHDRAWN = "The reply that it belonged to was deleted or written again.";

/**
 * Takes back posts of thoughts. One that is older than a day only loses Troupe's copy, so that erasing a person does
 * not queue thousands of removals ahead of a channel's replies.
 */
export async function withdrawThoughts({ queue }: Services, tx: Tx, which: SQL) {
  const isRecent = or(eq(outbox.state, "waiting"), gt(outbox.deliveredAt, sql`now() - interval '1 day'`));
  const withdrawn = await tx
    .update(outbox)
    .set({ state: "waiting", content: "", attempts: 0, withdrawnBecause: WITHDRAWN })
    .where(and(which, isRecent, isNull(outbox.withdrawnBecause)))
    .returning({ conversationId: outbox.conversationId });
  for (const id of new Set(withdrawn.map(({ conversationId }) => conversationId)))
    await queue.enqueue(tx, id);
  await forgetThoughts(tx, which);
}

/** What is posted stays posted. What still waits posts nothing. */
export async function forgetThoughts(tx: Tx, which: SQL) {
  await tx.update(outbox).set({ content: "", progress: null }).where(which);
}
