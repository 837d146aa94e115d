import { and, eq } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { outbox, runs } from "../../../db/schema/index.ts";
import type { Message } from "../../conversations/conversation.ts";
import { othersSpokeSince } from "../../triggers/open-turn.ts";
import { BEING_PACED } from "./cut-paced.ts";

/** The persona that is in the middle of a paced answer to this message's person, unless others have joined in. */
export async function stillAnswering(tx: Tx, message: Message) {
  if (!message.personId) return undefined;
  const [run] = await tx
    .select({ personaId: runs.personaId, triggerId: runs.triggerId })
    .from(outbox)
    .innerJoin(runs, eq(runs.id, outbox.runId))
    .where(
      and(
        eq(outbox.conversationId, message.conversationId),
        BEING_PACED,
        eq(runs.personId, message.personId),
      ),
    )
    .limit(1);
  return run && !(await othersSpokeSince(tx, run.triggerId, message)) ? run.personaId : undefined;
}
