import { and, eq, isNull, or } from "drizzle-orm";
import { outbox, runs } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { STOPPED, stopRuns } from "../runs/stop-runs.ts";
import { stoppable, withdrawReplies } from "../runs/withdraw-replies.ts";
import { resetConversation } from "../stories/reset-conversation.ts";
import { type Handler, isStaff, refusal } from "./command.ts";

/** Anyone may stop their own replies, and personas that answer each other. */
export const stop: Handler = async (invocation) => {
  const { db, actor, conversation } = invocation;
  const open = await db
    .select({ id: runs.id, seq: runs.seq, personId: runs.personId })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(
      and(
        eq(runs.conversationId, conversation.id),
        or(isNull(runs.endedAt), and(eq(outbox.state, "waiting"), isNull(outbox.replacesId))),
      ),
    );
  if (open.length === 0) throw refusal("No reply is being written here.");
  const theirs = open.filter(
    ({ personId }) => !personId || personId === actor.personId || isStaff(invocation),
  );
  if (theirs.length === 0) {
    throw new TroupeError(
      "forbidden",
      "That reply is for somebody else. Only they or a moderator can stop it.",
    );
  }
  const withdrawn = await withdrawReplies(db, stoppable(theirs.map(({ id }) => id)), STOPPED);
  // The last first, or stopping one would let the next begin.
  for (const { id } of theirs.toSorted((a, b) => b.seq - a.seq)) await stopRuns(invocation, { runId: id });
  return {
    text:
      withdrawn > 0
        ? "Stopped. The reply that was waiting to be posted is taken back."
        : "Stopped. What was already written stays.",
  };
};

export const reset: Handler = async (invocation) => {
  const { conversation } = invocation;
  if (conversation.channelId && !isStaff(invocation)) {
    throw new TroupeError(
      "forbidden",
      "Only a moderator or an admin can reset a channel, since its history is everyone's.",
    );
  }
  const story = (await resetConversation(invocation, conversation)) ? " The story begins again." : "";
  return {
    text: `The history starts afresh here. Earlier messages stay, but no persona sees them any more.${story}`,
  };
};
