import { and, eq, gt, isNotNull, isNull, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { outbox } from "../../db/schema/index.ts";
import { scheduleMessage } from "../runs/schedule-message.ts";
import type { SilenceReason } from "../runs/silence-reasons.ts";
import type { Services } from "../services.ts";
import type { Trigger } from "../triggers/outcomes.ts";
import { isOverload } from "./check-queue.ts";

export const BUSY_NOTICE =
  "Sorry, I have more messages than I can answer just now. Please ask me again in a few minutes.";

/** Apologises for a full queue, but no more than once in five minutes: a flood must not be answered with another. */
export async function tellIfBusy(
  services: Services,
  tx: Tx,
  { conversation, message }: Trigger,
  silence: SilenceReason,
) {
  if (!isOverload(silence) || message.authorKind !== "person") return;
  const recent = and(
    eq(outbox.conversationId, conversation.id),
    isNotNull(outbox.scheduled),
    isNull(outbox.personaId),
    eq(outbox.content, BUSY_NOTICE),
    gt(outbox.createdAt, sql`now() - interval '5 minutes'`),
  );
  if ((await tx.$count(outbox, recent)) > 0) return;
  const notice = { personaId: null, content: BUSY_NOTICE, replyToId: message.id, hidden: true };
  await scheduleMessage(services, tx, { conversationId: conversation.id, ...notice }, 0);
}
