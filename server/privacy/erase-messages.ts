import { and, inArray, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, outbox, runs } from "../../db/schema/index.ts";
import { redactDerived } from "../conversations/redact-derived.ts";
import { cancelRuns } from "../runs/cancel-runs.ts";
import { cutPaced } from "../runs/pacing/cut-paced.ts";
import { withdrawReplies } from "../runs/withdraw-replies.ts";
import type { Services } from "../services.ts";

const TRIGGER_DELETED = "The message that it was answering was deleted.";

/** Empties messages and all that was made of them, and returns the runs that this cancelled. Their rows stay. */
export async function eraseMessages(services: Services, tx: Tx, ids: string[]) {
  await tx
    .update(messages)
    .set({
      content: "",
      mentions: [],
      attachments: [],
      extras: {},
      details: null,
      deletedAt: sql`coalesce(${messages.deletedAt}, now())`,
    })
    .where(inArray(messages.id, ids));
  const cancelled = await cancelRuns(services, tx, inArray(runs.triggerId, ids), TRIGGER_DELETED);
  await withdrawReplies(tx, and(inArray(outbox.replyToId, ids), isNull(outbox.replacesId)), TRIGGER_DELETED);
  await cutPaced(tx, inArray(outbox.messageId, ids));
  await tx.update(runs).set({ instruction: null }).where(inArray(runs.triggerId, ids));
  await redactDerived(services, tx, { messageIds: ids, personIds: [] });
  return cancelled;
}
