import { and, eq, isNull, sql } from "drizzle-orm";
import { conversations, runs } from "../../db/schema/index.ts";
import { TroupeError } from "../errors.ts";
import { stopRuns } from "../runs/stop-runs.ts";
import { type Handler, isStaff, refusal } from "./command.ts";

/** Anyone may stop their own replies, and personas that answer each other. */
export const stop: Handler = async (invocation) => {
  const { db, actor, conversation } = invocation;
  const open = await db
    .select()
    .from(runs)
    .where(and(eq(runs.conversationId, conversation.id), isNull(runs.endedAt)));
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
  // The last first, or stopping one would let the next begin.
  for (const { id } of theirs.toSorted((a, b) => b.seq - a.seq)) await stopRuns(invocation, { runId: id });
  return { text: "Stopped. What was already written stays." };
};

export const reset: Handler = async (invocation) => {
  const { db, conversation } = invocation;
  if (conversation.channelId && !isStaff(invocation)) {
    throw new TroupeError(
      "forbidden",
      "Only a moderator or an admin can reset a channel, since its history is everyone's.",
    );
  }
  await db.update(conversations).set({ resetAt: sql`now()` }).where(eq(conversations.id, conversation.id));
  await stopRuns(invocation, { conversationId: conversation.id });
  return {
    text: "The history starts afresh here. Earlier messages stay, but no persona sees them any more.",
  };
};
