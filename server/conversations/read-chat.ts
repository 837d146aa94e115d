import { and, desc, eq, isNull, ne, type SQL, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { outbox, personas, runs, silences } from "../../db/schema/index.ts";
import { type Actor, hasRole } from "../accounts/actor.ts";
import { found } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import { reasonFor } from "../runs/run-access.ts";
import { describeSilence } from "../runs/silence-reasons.ts";
import type { Caller } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { findLater } from "./branches.ts";
import type { Lane } from "./lane-schema.ts";
import { laneOf } from "./lanes.ts";
import { loadOpenReplies } from "./open-replies.ts";
import { readPage } from "./read-page.ts";
import { readRoom } from "./read-room.ts";
import { findOwnLane, nameInChat } from "./web-chats.ts";

/** A chat with its newest messages, and what became of the last thing that its person said. */
export function getChat({ db, actor }: Caller, input: { id: string; lane?: Lane }) {
  // One snapshot, so that a reply which lands meanwhile is either in the messages or still active.
  return db.transaction(
    async (tx) => {
      const open = await openChat(tx, actor, input);
      const { id } = open.chat;
      const { chat, persona, ownName } = open;
      const page = await readPage(tx, open, chat.activeLeafId);
      const lastAsked = page.messages.findLast((message) => message.role === "user");
      const outcome = lastAsked && (await outcomeOf(tx, lastAsked.id));
      // An imported message has no run, and is answered by whatever follows it.
      const waiting = lastAsked === page.messages.at(-1) && !lastAsked?.hidden && !lastAsked?.deleted;
      const { values } = await loadCascade(tx, { spaceId: chat.spaceId });
      const redone = await latestRun(tx, eq(runs.conversationId, id));
      // A paused run outlasts the replies to later messages.
      const unfinished = sql`${eq(runs.conversationId, id)} and ${isNull(runs.endedAt)}`;
      const active = (redone?.active ? redone : await latestRun(tx, unfinished))?.run;
      const onLast = [redone?.run.replacesId, redone?.run.triggerId].includes(chat.activeLeafId);
      return {
        id,
        spaceId: chat.spaceId,
        lane: laneOf(chat),
        title: chat.title,
        persona: { id: persona.id, name: persona.name, avatarUrl: avatarUrl(persona.avatarId) },
        ownName,
        room: await readRoom(tx, actor, chat, page.messages),
        ...page,
        /** The branch was cut short here. `chat.pickBranch` with this brings the rest back. */
        laterId: await findLater(tx, chat),
        /** What is on its way. Its text comes from `/api/chats/live`. */
        replies: await loadOpenReplies(tx, chat),
        /** Follow it at `/api/runs/:id/stream`. */
        activeRunId: active?.id ?? null,
        /** The active run is paused. `approvals.list` tells what for. */
        awaitsApproval: active?.state === "pending_approval",
        /** The reply whose place the active run will take. */
        replacingId: active?.replacesId ?? null,
        /** Why the last reply was not written again, or did not go on. */
        notRedone:
          redone?.run.state === "failed" && redone.run.kind !== "normal" && onLast && !waiting
            ? { runId: redone.run.id, reason: reasonFor(actor, redone.run) }
            : null,
        mayCondition: values.membersMayCondition || hasRole(actor, chat.spaceId, "moderator"),
        /** Why the last message has no reply. `chat.retry` asks again. */
        unanswered:
          waiting && outcome && !outcome.active && !outcome.answered
            ? {
                runId: outcome.run?.id ?? null,
                stopped: outcome.run ? outcome.run.state === "cancelled" : !outcome.silence,
                reason: outcome.run
                  ? reasonFor(actor, outcome.run)
                  : outcome.silence
                    ? describeSilence(outcome.silence)
                    : `The ${chat.familyId ? "copied" : "imported"} chat ends with this message.`,
              }
            : null,
      };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

export async function getEarlierMessages(
  { db, actor }: Caller,
  input: { id: string; lane?: Lane; cursor: string },
) {
  return readPage(db, await openChat(db, actor, input), input.cursor);
}

/** `silence` is set when the latest word on a message is that nobody answers it; `run` otherwise. */
export async function outcomeOf(db: Queryable, messageId: string) {
  const [silence] = await db.select().from(silences).where(eq(silences.messageId, messageId));
  const latest = await latestRun(db, eq(runs.triggerId, messageId));
  return {
    silence: silence?.reason,
    run: silence ? undefined : latest?.run,
    active: latest?.active ?? false,
    answered: latest?.delivery === "delivered",
  };
}

async function latestRun(db: Queryable, which: SQL) {
  const [latest] = await db
    .select({ run: runs, delivery: outbox.state })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(and(which, ne(runs.kind, "impersonate")))
    .orderBy(desc(runs.seq))
    .limit(1);
  return latest && { ...latest, active: latest.run.endedAt === null || latest.delivery === "waiting" };
}

export async function openChat(db: Queryable, actor: Actor, { id, lane }: { id: string; lane?: Lane }) {
  const chat = await findOwnLane(db, actor, id, lane);
  const rows = await db
    .select()
    .from(personas)
    .where(eq(personas.id, chat.personaId ?? ""));
  return { chat, persona: found(rows, "persona"), ownName: await nameInChat(db, chat, actor.personId) };
}
