import { and, desc, eq, exists, inArray, isNull, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { conversations, memories, messages, outbox, runs } from "../../db/schema/index.ts";
import { API } from "../conversations/conversation.ts";
import { matchHistory } from "./match-history.ts";
import type { Turn } from "./read-messages.ts";

/** Whose talk with which persona, and where. */
export interface Talk {
  spaceId: string;
  personaId: string;
  personId: string;
  /** What the person is called in a message that has no name. */
  ownName: string;
}

// These bound the work for one request. A history that they hide is stored once more, and found from then on.
const RECENT_CONVERSATIONS = 200;
const CANDIDATES = 16;
const NEWEST_MESSAGES = 2000;

/** A conversation's runs go one at a time, and each reply joins it at its active leaf. */
const IS_BUSY = sql<boolean>`exists (select from ${runs} open where open.conversation_id = conversations.id and open.ended_at is null)
  or exists (select from ${outbox} due where due.conversation_id = conversations.id and due.state = 'waiting')`;

/**
 * The conversation that already holds the most of a request's dialogue and is not answering another request. `known`
 * has its message for each of the first turns. `isCopy` says that the journal has the newest turn already.
 */
export async function findThread(db: Queryable, talk: Talk, history: Turn[], newest: Turn) {
  const isSame = (stored: Stored, { role, name = talk.ownName, text, pictures }: Turn) =>
    (role === "user"
      ? stored.authorKind === "person" && stored.authorName === name
      : stored.authorKind === "persona") &&
    (stored.content.trim() === text || stored.shown?.trim() === text) &&
    (stored.extras.pictureHashes ?? []).join() === pictures.map(({ hash }) => hash).join();

  const threads = [];
  for (const { id, busy } of await findCandidates(db, talk, [...history, newest])) {
    const nodes = await loadTree(db, id);
    const known = matchHistory(nodes, history, isSame);
    const parentId = known.at(-1)?.id ?? null;
    // Only in the same place is it the same message, asked again. Anywhere else it is said anew.
    const twin =
      known.length === history.length
        ? nodes.find((node) => node.parentId === parentId && isSame(node, newest))
        : undefined;
    threads.push({ id, busy, known: twin ? [...known, twin] : known, journaled: twin?.isJournaled });
    const hasAll = history.length > 0 && known.length === history.length;
    if (!busy && (twin ? twin.isJournaled : hasAll)) break;
  }
  const [best] = threads
    .filter(({ busy, known }) => !busy && known.length > 0)
    .toSorted((a, b) => b.known.length - a.known.length);
  return {
    conversationId: best?.id,
    knownIds: best?.known.map(({ id }) => id) ?? [],
    isCopy: threads.some((thread) => thread.journaled),
  };
}

function findCandidates(db: Queryable, { spaceId, personaId, personId }: Talk, turns: Turn[]) {
  const recent = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(
      and(
        // Written out, or the index that holds only these could not be used.
        sql`${conversations.platform} = ${sql.raw(`'${API}'`)}`,
        eq(conversations.personId, personId),
        eq(conversations.personaId, personaId),
        eq(conversations.spaceId, spaceId),
      ),
    )
    .orderBy(desc(conversations.lastMessageAt))
    .limit(RECENT_CONVERSATIONS);
  const holds = (some: Turn[]) =>
    exists(
      db
        .select({ id: messages.id })
        .from(messages)
        .where(
          and(
            eq(messages.conversationId, conversations.id),
            inArray(
              messages.content,
              some.map(({ text }) => text),
            ),
          ),
        ),
    );
  return (
    db
      .select({ id: conversations.id, busy: IS_BUSY })
      .from(conversations)
      .where(and(inArray(conversations.id, recent), holds(turns.slice(0, 1))))
      // Many talks open with one greeting, so those that also hold the latest exchange come first.
      .orderBy(desc(holds(turns.slice(-3, -1))), desc(conversations.lastMessageAt))
      .limit(CANDIDATES)
  );
}

type Stored = Awaited<ReturnType<typeof loadTree>>[number];

async function loadTree(db: Queryable, conversationId: string) {
  const { id, parentId, position, authorKind, authorName, content, extras } = messages;
  const isJournaled = sql<boolean>`exists (select from ${memories} where ${memories.messageId} = ${id} and ${memories.kind} = 'journal')`;
  const newest = await db
    .select({
      id,
      parentId,
      position,
      authorKind,
      authorName,
      content,
      extras,
      isJournaled,
      shown: outbox.shown,
    })
    .from(messages)
    .leftJoin(outbox, eq(outbox.messageId, id))
    .where(and(eq(messages.conversationId, conversationId), isNull(messages.deletedAt)))
    .orderBy(desc(position), desc(messages.sentAt))
    .limit(NEWEST_MESSAGES);
  return newest.toReversed();
}
