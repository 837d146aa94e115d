import { and, eq, isNotNull, isNull } from "drizzle-orm";
import { outbox, runs } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";

/** A backup holds no jobs, since their tables are the queue's own. Each stands for a row, so they are made anew. */
export async function resumeUnfinished({ db, queue }: Services) {
  await queue.start();
  await db.transaction(async (tx) => {
    const open = await tx.select({ id: runs.conversationId }).from(runs).where(isNull(runs.endedAt));
    const waiting = await tx
      .selectDistinct({ id: outbox.conversationId })
      .from(outbox)
      .where(eq(outbox.state, "waiting"));
    for (const { id } of [...open, ...waiting]) await queue.enqueue(tx, id);
    // The clock gives these their jobs.
    await tx
      .update(outbox)
      .set({ queuedAt: null })
      .where(and(eq(outbox.state, "scheduled"), isNotNull(outbox.queuedAt)));
  });
}
