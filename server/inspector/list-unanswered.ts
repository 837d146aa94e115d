import { and, desc, eq, inArray, isNull, lt, notExists, notInArray, type SQL, sql } from "drizzle-orm";
import { alias, unionAll } from "drizzle-orm/pg-core";
import type { z } from "zod";
import { channels, conversations, messages, outbox, runs, silences, spaces } from "../../db/schema/index.ts";
import { inspectableBy, reasonFor } from "../runs/run-access.ts";
import { describeSilence } from "../runs/silence-reasons.ts";
import type { Caller } from "../services.ts";
import { ASKED, describeAsked, type listSchema } from "./asked.ts";

/** Addressed messages that got no reply: those that started no run, and those whose last run posted none. */
export async function listUnanswered(caller: Caller, input: z.infer<typeof listSchema>) {
  const { db, actor } = caller;
  const later = alias(runs, "later");
  const unposted = (outcome: SQL | undefined) =>
    db
      .select({
        messageId: runs.triggerId,
        runId: runs.id,
        spaceId: runs.spaceId,
        silence: sql<null>`null`,
        at: runs.createdAt,
      })
      .from(runs)
      .leftJoin(outbox, and(eq(outbox.runId, runs.id), eq(outbox.personaId, runs.personaId)))
      .where(
        and(
          outcome,
          isNull(runs.supersededAt),
          // These only go on from a message, which may well have been answered.
          notInArray(runs.kind, ["continue", "impersonate"]),
          notExists(db.select().from(silences).where(eq(silences.messageId, runs.triggerId))),
          notExists(
            db
              .select()
              .from(later)
              .where(
                and(
                  eq(later.triggerId, runs.triggerId),
                  eq(later.personaId, runs.personaId),
                  lt(runs.take, later.take),
                ),
              ),
          ),
        ),
      );
  const events = unionAll(
    db
      .select({
        messageId: sql<string>`${silences.messageId}`.as("asked_id"),
        runId: sql<string | null>`null::uuid`.as("asked_run_id"),
        spaceId: sql<string>`${silences.spaceId}`.as("asked_space_id"),
        silence: sql<string | null>`${silences.reason}`.as("silence"),
        at: sql`${silences.createdAt}`.mapWith(silences.createdAt).as("asked_at"),
      })
      .from(silences),
    // Apart, since no index serves an "or" across two tables.
    unposted(eq(outbox.state, "failed")),
    unposted(and(inArray(runs.state, ["failed", "cancelled"]), isNull(outbox.id))),
  ).as("events");

  const offset = input.cursor ?? 0;
  const rows = await db
    .select({
      ...ASKED,
      id: messages.id,
      spaceId: spaces.id,
      at: events.at,
      silence: events.silence,
      run: {
        id: runs.id,
        spaceId: runs.spaceId,
        state: runs.state,
        reason: runs.reason,
        notice: runs.notice,
      },
      problem: outbox.problem,
    })
    .from(events)
    .innerJoin(messages, eq(messages.id, events.messageId))
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .innerJoin(spaces, eq(spaces.id, events.spaceId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(runs, eq(runs.id, events.runId))
    .leftJoin(outbox, and(eq(outbox.runId, runs.id), eq(outbox.personaId, runs.personaId)))
    .where(and(await inspectableBy(caller), input.spaceId ? eq(spaces.id, input.spaceId) : undefined))
    .orderBy(desc(events.at), desc(messages.id))
    .offset(offset)
    .limit(input.limit + 1);

  return {
    nextCursor: rows.length > input.limit ? offset + input.limit : null,
    items: rows.slice(0, input.limit).map(({ id, spaceId, at, silence, run, problem, ...asked }) => ({
      ...describeAsked(actor, asked),
      id,
      spaceId,
      at,
      runId: run?.id ?? null,
      reason: run ? (problem ?? reasonFor(actor, run)) : describeSilence(silence ?? undefined),
    })),
  };
}
