import { and, eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { messages, runs } from "../../db/schema/index.ts";
import { lockConversation } from "../conversations/conversation.ts";
import type { Run } from "../runs/run-state.ts";
import type { Services } from "../services.ts";
import { queueRun } from "./outcomes.ts";

const CAUSE = "Its person wrote again and deleted that message, so this one is answered after all.";

/** A run that had taken an earlier one's place has lost its message. The earlier message must not go unanswered for that. */
export async function resumeWithdrawn(services: Services, tx: Tx, cancelled: Run): Promise<void> {
  const { conversationId, personaId, restarts } = cancelled;
  // A run is withdrawn in the transaction that admits its successor, so the two share that moment.
  const earlier = await tx
    .select({ run: runs, message: messages })
    .from(runs)
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .where(
      and(
        eq(runs.conversationId, conversationId),
        eq(runs.personaId, personaId),
        eq(runs.supersededAt, cancelled.createdAt),
      ),
    );
  const withdrawn = earlier.find(({ run }) => run.seq < cancelled.seq);
  if (!withdrawn) return;
  const { run, message } = withdrawn;
  if (message.deletedAt) return resumeWithdrawn(services, tx, { ...run, restarts });
  const conversation = await lockConversation(tx, conversationId);
  await queueRun(
    services,
    tx,
    { conversation, message },
    { personaId, cause: CAUSE, restarts: restarts + 1 },
  );
}
