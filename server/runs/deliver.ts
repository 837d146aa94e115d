import { and, asc, eq, isNull, lte, sql } from "drizzle-orm";
import { conversations, outbox, personas, runs } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { type Conversation, lockConversation } from "../conversations/conversation.ts";
import { saveNote } from "../memory/notes/save-note.ts";
import type { Services } from "../services.ts";
import { afterReply } from "../triggers/after-reply.ts";
import { logReply } from "./log-reply.ts";
import type { OutboxEntry } from "./outbox.ts";
import { PlatformError } from "./platform.ts";
import { type Posted, postParts } from "./post-parts.ts";
import { applyEffects } from "./reply-state.ts";
import { appendToTape } from "./tape.ts";

// With the waits between them, these outlast an outage of about a quarter of an hour.
const MAX_ATTEMPTS = 20;
const LONGEST_WAIT_MS = 60_000;

interface Due {
  entry: OutboxEntry;
  conversation: Conversation;
  personaName: string | null;
  run: { id: string; attempt: number } | null;
}

/** Delivers what is due in a conversation, in order. While one entry waits to be retried, only this conversation waits. */
export async function deliverDue(services: Services, conversationId: string, shutdown: AbortSignal) {
  while (true) {
    shutdown.throwIfAborted();
    const [due] = await services.db
      .select({
        entry: outbox,
        conversation: conversations,
        personaName: personas.name,
        run: { id: runs.id, attempt: runs.attempt },
      })
      .from(outbox)
      .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
      .leftJoin(personas, eq(personas.id, outbox.personaId))
      .leftJoin(runs, eq(runs.id, outbox.runId))
      .where(
        and(
          eq(outbox.conversationId, conversationId),
          eq(outbox.state, "waiting"),
          lte(outbox.deliverAt, sql`now()`),
        ),
      )
      .orderBy(asc(outbox.seq))
      .limit(1);
    if (!due) return;

    // Counted first, so that the next attempt knows of this one even if the process dies in it.
    if (due.conversation.platformId) {
      await services.db
        .update(outbox)
        .set({ attempts: due.entry.attempts + 1 })
        .where(eq(outbox.id, due.entry.id));
    }
    try {
      const posted = await postParts(services, due.conversation, due.entry, shutdown);
      const { withdrawnBecause } = due.entry;
      if (withdrawnBecause) await markUndelivered(services, due, withdrawnBecause, false);
      else await markDelivered(services, due, posted);
    } catch (error) {
      if (!(error instanceof PlatformError) || shutdown.aborted) throw error;
      const retrying = error.retryable && due.entry.attempts + 1 < MAX_ATTEMPTS;
      await markUndelivered(services, due, error.message, retrying);
      if (retrying)
        await pause(error.retryAfterMs ?? Math.min(500 * 2 ** due.entry.attempts, LONGEST_WAIT_MS), shutdown);
    }
  }
}

/** Only now does a reply become part of the history. */
function markDelivered(services: Services, { entry, personaName, run }: Due, posted: Posted) {
  const { platformIds, expressionProblem } = posted;
  return services.db.transaction(async (tx) => {
    const conversation = await lockConversation(tx, entry.conversationId);
    const stillWaiting = await tx
      .update(outbox)
      .set({ state: "delivered", problem: null, effects: null, deliveredAt: sql`now()` })
      // One that was withdrawn meanwhile stays waiting, and the next round removes what this one posted.
      .where(and(eq(outbox.id, entry.id), eq(outbox.state, "waiting"), isNull(outbox.withdrawnBecause)))
      .returning({ id: outbox.id });
    if (stillWaiting.length === 0) return;

    if (personaName !== null) {
      const { personaId, content, partial, lane, replyToId, expression, effects } = entry;
      const extras = {
        ...(expression && !expressionProblem && { expression }),
        ...(entry.imageIds && { imageIds: entry.imageIds }),
      };
      const said = {
        personaId,
        authorName: personaName,
        content,
        partial,
        lane,
        replyToId,
        platformIds,
        extras,
      };
      const message = await logReply(tx, conversation, { ...said, authorKind: "persona" }, entry.replacesId);
      await tx.update(outbox).set({ messageId: message.id }).where(eq(outbox.id, entry.id));
      if (effects) await applyEffects(tx, conversation, message, effects);
      if (effects?.note && run) await saveNote(tx, conversation, message, run.id, effects.note);
      await afterReply(services, tx, conversation, message, platformIds);
    }
    if (!run || (personaName === null && !entry.content)) return;
    const problems = [expressionProblem, posted.imageProblem, ...(posted.reactionProblems ?? [])];
    await appendToTape(services, tx, run, [
      ...problems.flatMap((problem) => (problem ? [{ type: "warning", data: { problem } } as const] : [])),
      { type: "delivered", data: { parts: platformIds.length || 1 } },
    ]);
  });
}

function markUndelivered(services: Services, { entry, run }: Due, problem: string, retrying: boolean) {
  return services.db.transaction(async (tx) => {
    await tx
      .update(outbox)
      .set({ problem, state: retrying ? "waiting" : "failed" })
      .where(and(eq(outbox.id, entry.id), eq(outbox.state, "waiting")));
    if (run) await appendToTape(services, tx, run, [{ type: "undelivered", data: { problem, retrying } }]);
  });
}
