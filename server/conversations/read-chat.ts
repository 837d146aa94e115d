import { and, desc, eq, inArray } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { messages, outbox, personas, runs, silences } from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { avatarUrl } from "../files/avatars.ts";
import { reasonFor } from "../runs/run-access.ts";
import { describeSilence } from "../runs/silence-reasons.ts";
import type { Caller } from "../services.ts";
import type { Message } from "./conversation.ts";
import { platformIdsOf, readBranch } from "./message-tree.ts";
import { findOwnChat } from "./web-chats.ts";

const PAGE = 100;

/** A chat with its newest messages, and what became of the last thing that its person said. */
export function getChat({ db, actor }: Caller, { id }: { id: string }) {
  // One snapshot, so that a reply which lands meanwhile is either in the messages or still active.
  return db.transaction(
    async (tx) => {
      const chat = await findOwnChat(tx, actor, id);
      const persona = found(
        await tx
          .select()
          .from(personas)
          .where(eq(personas.id, chat.personaId ?? "")),
        "persona",
      );
      const page = await readPage(tx, id, chat.activeLeafId);
      const lastAsked = page.messages.findLast((message) => message.role === "user");
      const outcome = lastAsked && (await outcomeOf(tx, lastAsked.id));
      return {
        id,
        spaceId: chat.spaceId,
        title: chat.title,
        persona: { id: persona.id, name: persona.name, avatarUrl: avatarUrl(persona.avatarId) },
        ...page,
        /** Follow it at `/api/runs/:id/stream`. */
        activeRunId: outcome?.run && outcome.active ? outcome.run.id : null,
        /** Why the last message has no reply. `chat.retry` asks again. */
        unanswered:
          outcome && !outcome.active && !outcome.answered
            ? {
                runId: outcome.run?.id ?? null,
                stopped: outcome.run?.state === "cancelled",
                reason: outcome.run ? reasonFor(actor, outcome.run) : describeSilence(outcome.silence),
              }
            : null,
      };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

export async function getEarlierMessages({ db, actor }: Caller, input: { id: string; cursor: string }) {
  await findOwnChat(db, actor, input.id);
  return readPage(db, input.id, input.cursor);
}

/** `silence` is set when the latest word on a message is that nobody answers it; `run` otherwise. */
export async function outcomeOf(db: Queryable, messageId: string) {
  const [silence] = await db.select().from(silences).where(eq(silences.messageId, messageId));
  const [latest] = await db
    .select({ run: runs, delivery: outbox.state })
    .from(runs)
    .leftJoin(outbox, eq(outbox.runId, runs.id))
    .where(eq(runs.triggerId, messageId))
    .orderBy(desc(runs.seq))
    .limit(1);
  return {
    silence: silence?.reason,
    run: silence ? undefined : latest?.run,
    active: latest !== undefined && (latest.run.endedAt === null || latest.delivery === "waiting"),
    answered: latest?.delivery === "delivered",
    nextTake: latest ? latest.run.take + 1 : 0,
  };
}

async function readPage(db: Queryable, conversationId: string, leafId: string | null) {
  if (!leafId) return { messages: [], earlierCursor: null };
  const inChat = and(eq(messages.id, leafId), eq(messages.conversationId, conversationId));
  const leaf = found(await db.select().from(messages).where(inChat), "message");
  const branch = await readBranch(db, leafId, leaf.position - PAGE + 1);
  const ids = branch.map((message) => message.id);
  const replies = await db
    .select({ messageId: outbox.messageId, runId: outbox.runId })
    .from(outbox)
    .where(inArray(outbox.messageId, ids));
  const runIds = new Map(replies.map((reply) => [reply.messageId, reply.runId]));
  const clientIds = await platformIdsOf(db, ids);
  return {
    messages: branch.map((message) => ({
      ...toChatMessage(message, runIds.get(message.id) ?? null),
      /** The sender's own id. It shows that a message arrived, even when the answer to its request was lost. */
      clientId: clientIds.get(message.id) ?? null,
    })),
    earlierCursor: branch[0]?.parentId ?? null,
  };
}

function toChatMessage(
  { id, authorKind, authorName, content, partial, sentAt }: Message,
  runId: string | null,
) {
  const role = authorKind === "persona" ? ("assistant" as const) : ("user" as const);
  return { id, role, authorName, content, partial, created: sentAt, runId };
}
