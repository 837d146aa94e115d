import { and, desc, eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, outbox } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import { WEB } from "../conversations/conversation.ts";
import type { Run } from "./run-state.ts";

export type OutboxEntry = typeof outbox.$inferSelect;

export interface Reply extends Pick<OutboxEntry, "content" | "partial" | "mentionable"> {
  sources: Sources;
}

const NOTICE = "I can't answer right now. An admin can see why in the Troupe dashboard.";

// Rounded down, because the column rounds to the nearest millisecond and could otherwise lie in the future.
const NOW = sql`date_trunc('milliseconds', now())`;

const answering = (run: Run) => ({
  runId: run.id,
  conversationId: run.conversationId,
  replyToId: run.triggerId,
  deliverAt: NOW,
});

export async function postReply(tx: Tx, run: Run, { sources, ...reply }: Reply) {
  await tx.insert(outbox).values({
    ...answering(run),
    ...reply,
    personaId: run.personaId,
    sourceMessageIds: sources.messageIds,
    sourcePersonIds: sources.personIds,
  });
}

/** A channel hears of an outage once, with no detail. The web chat shows the failure in place instead. */
export async function postFailureNotice(tx: Tx, run: Run) {
  const [last] = await tx
    .select({ platform: conversations.platform, entryId: outbox.id, personaId: outbox.personaId })
    .from(conversations)
    .leftJoin(
      outbox,
      and(eq(outbox.conversationId, conversations.id), sql`${outbox.createdAt} > now() - interval '1 hour'`),
    )
    .where(eq(conversations.id, run.conversationId))
    .orderBy(desc(outbox.seq))
    .limit(1);
  const alreadyTold = last?.entryId && !last.personaId;
  if (last?.platform !== WEB && !alreadyTold)
    await tx.insert(outbox).values({ ...answering(run), content: NOTICE });
}
