import { and, desc, eq, isNull, type SQLWrapper, sql } from "drizzle-orm";
import { alias } from "drizzle-orm/pg-core";
import type { z } from "zod";
import { conversations, messages, personas } from "../../db/schema/index.ts";
import { avatarUrl } from "../files/avatars.ts";
import type { Caller } from "../services.ts";
import type { searchChatsSchema } from "./chat-schema.ts";
import { searchPatterns, snippetOf } from "./search-pattern.ts";
import { ownedBy } from "./web-chats.ts";

const MOST_CHATS = 10;
const PAGE = 30;

/** Those of the caller's chats whose title or persona has all of the words, and the messages that do, on any branch. */
export async function searchChats(
  { db, actor }: Caller,
  { query, cursor }: z.infer<typeof searchChatsSchema>,
) {
  const patterns = searchPatterns(query);
  if (patterns.length === 0) return { chats: [], messages: [], nextCursor: null };
  const hasAll = (text: SQLWrapper) => and(...patterns.map((pattern) => sql`${text} ~ ${pattern}`));
  const theirs = and(ownedBy(actor), isNull(conversations.deletedAt));
  const named = sql`concat_ws(' ', ${conversations.title}, ${personas.name})`;

  const chats = cursor
    ? []
    : await db
        .select({
          id: conversations.id,
          spaceId: conversations.spaceId,
          title: conversations.title,
          personaName: personas.name,
          avatarId: personas.avatarId,
          lastMessageAt: conversations.lastMessageAt,
        })
        .from(conversations)
        .innerJoin(personas, eq(personas.id, conversations.personaId))
        .where(and(theirs, isNull(conversations.laneOf), hasAll(named)))
        .orderBy(desc(conversations.lastMessageAt))
        .limit(MOST_CHATS);

  // A hit in a story's system lane is listed under the chat that the lane belongs to.
  const listed = alias(conversations, "listed");
  const rows = await db
    .select({
      id: messages.id,
      chatId: listed.id,
      /** The id to give `chat.pickBranch`. */
      laneId: conversations.id,
      spaceId: listed.spaceId,
      title: listed.title,
      personaName: personas.name,
      authorName: messages.authorName,
      content: messages.content,
      sentAt: messages.sentAt,
    })
    .from(messages)
    .innerJoin(conversations, eq(conversations.id, messages.conversationId))
    .innerJoin(listed, eq(listed.id, sql`coalesce(${conversations.laneOf}, ${conversations.id})`))
    .innerJoin(personas, eq(personas.id, listed.personaId))
    .where(
      and(
        theirs,
        hasAll(messages.content),
        cursor
          ? sql`(${messages.sentAt}, ${messages.id}) < (${cursor.sentAt.toISOString()}::timestamptz, ${cursor.id}::uuid)`
          : undefined,
      ),
    )
    .orderBy(desc(messages.sentAt), desc(messages.id))
    .limit(PAGE + 1);
  const last = rows.length > PAGE ? rows[PAGE - 1] : undefined;
  return {
    chats: chats.map(({ avatarId, ...chat }) => ({ ...chat, avatarUrl: avatarUrl(avatarId) })),
    messages: rows
      .slice(0, PAGE)
      .map(({ content, ...hit }) => ({ ...hit, snippet: snippetOf(content, patterns) })),
    nextCursor: last ? { sentAt: last.sentAt, id: last.id } : null,
  };
}
