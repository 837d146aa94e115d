import { and, asc, eq, inArray, isNull, ne, type SQL, sql } from "drizzle-orm";
import { union } from "drizzle-orm/pg-core";
import type { Queryable } from "../../db/database.ts";
import { outbox, personas, runs } from "../../db/schema/index.ts";
import { avatarUrl } from "../files/avatars.ts";
import type { Conversation } from "./conversation.ts";
import { loadToolSteps } from "./tool-steps.ts";

/** Matches the runs of these conversations whose reply is still to come. */
export function stillToCome(db: Queryable, conversationIds: string[]): SQL | undefined {
  const unended = and(inArray(runs.conversationId, conversationIds), isNull(runs.endedAt));
  const waiting = and(inArray(outbox.conversationId, conversationIds), eq(outbox.state, "waiting"));
  const ids = union(
    db.select({ id: outbox.runId }).from(outbox).where(waiting),
    db.select({ id: runs.id }).from(runs).where(unended),
  );
  return and(inArray(runs.id, ids), ne(runs.kind, "impersonate"));
}

/** The replies that are on their way, in the order in which they were asked for. */
export async function loadOpenReplies(db: Queryable, chat: Conversation) {
  const rows = await db
    .select({
      run: runs,
      paced: sql<boolean>`${outbox.paced} is not null`,
      messageId: outbox.messageId,
      persona: { id: personas.id, name: personas.name, avatarId: personas.avatarId },
    })
    .from(runs)
    .innerJoin(personas, eq(personas.id, runs.personaId))
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(stillToCome(db, [chat.id]))
    .orderBy(asc(runs.seq));
  // From its first part on, a paced reply has its steps in the stored message.
  const begun = rows.flatMap(({ run, messageId }) => (run.attempt > 0 && !messageId ? run.id : []));
  const steps = await loadToolSteps(db, chat.spaceId, begun, { open: true });

  return rows.map(({ run, paced, persona: { avatarId, ...persona } }) => ({
    runId: run.id,
    persona: { ...persona, avatarUrl: avatarUrl(avatarId) },
    /** A reply that is `sending` is written, and waits in the outbox. */
    state: run.endedAt
      ? ("sending" as const)
      : run.state === "pending_approval"
        ? ("paused" as const)
        : ("writing" as const),
    /** It arrives in parts, as a stored message that grows. */
    paced,
    steps: steps.get(run.id) ?? [],
  }));
}
