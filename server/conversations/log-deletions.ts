import { and, asc, inArray, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, outbox, runs } from "../../db/schema/index.ts";
import { postNothing } from "../runs/outbox.ts";
import { moveRun } from "../runs/run-state.ts";
import type { Services } from "../services.ts";
import { resumeWithdrawn } from "../triggers/resume-withdrawn.ts";
import { lockLogged } from "./lock-logged.ts";
import { redactDerived } from "./redact-derived.ts";

const TRIGGER_DELETED = "The message that it was answering was deleted.";

/** Erases messages that were deleted on their platform. One part of a reply stands for all of it. */
export function logDeletions(services: Services, platform: string, channelId: string, platformIds: string[]) {
  return services.db.transaction(async (tx) => {
    const logged = await lockLogged(tx, platform, channelId, platformIds);
    if (!logged[0]) return;
    const ids = logged.map(({ id }) => id);
    await tx
      .update(messages)
      .set({ content: "", mentions: [], attachments: [], extras: {}, deletedAt: sql`now()` })
      .where(inArray(messages.id, ids));
    await cancelRunsFor(services, tx, ids);
    await tx.update(runs).set({ instruction: null }).where(inArray(runs.triggerId, ids));
    await tx.update(outbox).set({ content: "", progress: null }).where(inArray(outbox.messageId, ids));
    await redactDerived(tx, logged[0].conversationId, ids);
  });
}

/** Unlike a stop, this keeps nothing: what a run has posted so far is taken back. */
async function cancelRunsFor(services: Services, tx: Tx, triggerIds: string[]) {
  const open = await tx
    .select()
    .from(runs)
    .where(and(inArray(runs.triggerId, triggerIds), isNull(runs.endedAt)))
    .orderBy(asc(runs.seq))
    .for("no key update");
  if (open.length === 0) return;
  await tx
    .update(runs)
    .set({ stopRequestedAt: sql`now()` })
    .where(
      inArray(
        runs.id,
        open.map(({ id }) => id),
      ),
    );
  for (const run of open) {
    await moveRun(services, tx, run, "cancelled", { reason: TRIGGER_DELETED });
    await postNothing(tx, run, { notice: false });
    await services.events.publish(tx, `stop:${run.id}`);
    if (!run.stopRequestedAt) await resumeWithdrawn(services, tx, run);
  }
}
