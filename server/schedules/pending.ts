import { and, asc, eq, gt, inArray, isNotNull, isNull, ne, or, sql } from "drizzle-orm";
import { channels, conversations, outbox, people, personas, schedules } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { record } from "../audit/record.ts";
import { TroupeError } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import { placeLabel } from "../inspector/place-label.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { describeCron } from "./times.ts";
import { inSpace, STANDING } from "./which-schedules.ts";

const SHOWN = 500;
const CANCELLED = "An admin cancelled it.";

/** Nobody is waiting at a screen when one fails, so it stays on the list for a while. A story drops its own on purpose. */
const LATELY_FAILED = and(
  eq(outbox.state, "failed"),
  isNotNull(outbox.scheduled),
  sql`${outbox.scheduled} ->> 'followsId' is null`,
  ne(outbox.problem, CANCELLED),
  gt(outbox.deliverAt, sql`now() - interval '3 days'`),
);

const WHERE = {
  conversation: conversations,
  channel: channels,
  persona: { name: personas.name, avatarId: personas.avatarId },
};

/** All that waits for its time in a space, the next first. Of somebody else's private conversation, neither words nor person. */
export async function listPending({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  const here = and(eq(conversations.spaceId, spaceId), isNull(conversations.deletedAt));
  const planned = await db
    .select({ ...WHERE, schedule: schedules, personName: people.name })
    .from(schedules)
    .innerJoin(conversations, eq(conversations.id, schedules.conversationId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(personas, eq(personas.id, schedules.personaId))
    .leftJoin(people, eq(people.id, schedules.personId))
    .where(and(here, isNull(schedules.cancelledAt)))
    .orderBy(asc(schedules.nextAt))
    .limit(SHOWN + 1);
  const waiting = await db
    .select({ ...WHERE, entry: outbox })
    .from(outbox)
    .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(personas, eq(personas.id, outbox.personaId))
    .where(and(here, or(eq(outbox.state, "scheduled"), LATELY_FAILED)))
    .orderBy(asc(outbox.deliverAt))
    .limit(SHOWN + 1);

  const items = [
    ...planned.map((row) => ({ ...row, ...row.schedule, failed: false })),
    ...waiting.map((row) => {
      const { id, personaId, content: text, deliverAt: nextAt, problem } = row.entry;
      const once = { kind: "message" as const, cron: null, timeZone: null, personName: null };
      return { ...row, ...once, id, personaId, text, nextAt, problem, failed: row.entry.state === "failed" };
    }),
  ]
    .toSorted((a, b) => a.nextAt.getTime() - b.nextAt.getTime())
    .map(({ id, kind, nextAt, cron, problem, personaId, conversation, channel, persona, ...item }) => {
      const readable = channel !== null || conversation.personId === actor.personId;
      return {
        id,
        kind,
        nextAt,
        cron,
        repeats: cron && describeCron(cron),
        problem,
        failed: item.failed,
        personaId,
        persona: persona && { name: persona.name, avatarUrl: avatarUrl(persona.avatarId) },
        channelId: channel?.id ?? null,
        place: placeLabel(conversation.platform, channel),
        text: readable ? item.text : null,
        personName: readable ? item.personName : null,
        timeZone: readable ? item.timeZone : null,
      };
    });
  const { timeZone } = (await loadCascade(db, { spaceId })).values;
  return { items: items.slice(0, SHOWN), more: items.length > SHOWN, timeZone };
}

/** Cancels anything that `listPending` shows, or undoes that. */
export function setCancelled(
  caller: Caller,
  { spaceId, id }: { spaceId: string; id: string },
  cancelled: boolean,
) {
  const { db, actor, events } = caller;
  requireRole(actor, spaceId, "admin");
  return db.transaction(async (tx) => {
    const [schedule] = await tx
      .update(schedules)
      .set({ cancelledAt: cancelled ? sql`now()` : null })
      .where(and(eq(schedules.id, id), inSpace(spaceId), cancelled ? STANDING : undefined))
      .returning({ kind: schedules.kind });
    const here = tx
      .select({ id: conversations.id })
      .from(conversations)
      .where(eq(conversations.spaceId, spaceId));
    const [entry] = await tx
      .update(outbox)
      .set(
        cancelled
          ? { state: "failed", problem: CANCELLED }
          : { state: "scheduled", problem: null, queuedAt: null },
      )
      .where(
        and(
          eq(outbox.id, id),
          inArray(outbox.conversationId, here),
          // After an attempt the platform may have it, unless that attempt is known to have failed.
          cancelled
            ? and(
                eq(outbox.state, "scheduled"),
                sql`(${outbox.attempts} = 0 or ${outbox.problem} is not null)`,
              )
            : eq(outbox.problem, CANCELLED),
        ),
      )
      .returning({ id: outbox.id });
    if (!schedule && !entry)
      throw new TroupeError(
        "not_found",
        "That is no longer waiting. It has been sent, or somebody cancelled it.",
      );

    const what = schedule
      ? { reminder: "reminder", prompt: "recurring prompt" }[schedule.kind]
      : "scheduled message";
    await record(tx, actor, {
      action: "personas",
      spaceId,
      summary: `${cancelled ? "cancelled" : "restored"} a ${what}`,
    });
    await events.publish(tx, "schedules");
  });
}
