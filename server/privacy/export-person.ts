import { and, asc, eq, inArray, isNotNull, isNull, or, sql } from "drizzle-orm";
import {
  channels,
  conditioning,
  conversations,
  documents,
  identities,
  memories,
  memoryChanges,
  messages,
  notes,
  people,
  spaces,
  summaries,
} from "../../db/schema/index.ts";
import { found } from "../errors.ts";
import { placeLabel } from "../inspector/place-label.ts";
import { readableText } from "../inspector/readable-text.ts";
import { usableNote } from "../memory/notes/usable-note.ts";
import type { Caller } from "../services.ts";
import { ownData } from "./own-data.ts";

type Own = Awaited<ReturnType<typeof ownData>>;

/** What is kept of the caller, as a JSON file. Of a channel it holds only their own words. */
export async function exportPerson(caller: Caller) {
  const { db, actor } = caller;
  const own = await ownData(caller);
  const { name, memoryOff, outOfHistory } = found(
    await db.select().from(people).where(eq(people.id, actor.personId)),
    "person",
  );
  const closed = db
    .select({ id: conversations.id })
    .from(conversations)
    .where(sql`${own.readable} is not true`);
  const data = {
    exportedAt: new Date(),
    name,
    accounts: await db
      .select({ platform: identities.platform, id: identities.platformId })
      .from(identities)
      .where(eq(identities.personId, actor.personId)),
    choices: { memoryOff, outOfHistory },
    conversations: await exportConversations(caller, own),
    messagesInPlacesClosedToYou: await db.$count(
      messages,
      and(own.said, inArray(messages.conversationId, closed)),
    ),
    memories: await exportMemories(caller, own),
    files: await db
      .select({ name: documents.title, bytes: documents.size, sentAt: documents.createdAt })
      .from(documents)
      .where(own.files),
    feedback: await db
      .select({ kind: conditioning.kind, reason: conditioning.reason, givenAt: conditioning.createdAt })
      .from(conditioning)
      .where(own.feedback),
  };
  const bytes = new TextEncoder().encode(JSON.stringify(data, null, 2));
  return { name: "my-troupe-data.json", mediaType: "application/json", bytes };
}

async function exportConversations({ db, actor }: Caller, own: Own) {
  const isPrivate = eq(conversations.personId, actor.personId);
  const spokenIn = db.select({ id: messages.conversationId }).from(messages).where(own.said);
  const places = await db
    .select({ conversation: conversations, server: spaces.name, channel: channels })
    .from(conversations)
    .innerJoin(spaces, eq(spaces.id, conversations.spaceId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .where(and(own.readable, or(isPrivate, inArray(conversations.id, spokenIn))))
    .orderBy(asc(conversations.createdAt));

  const exported = [];
  for (const { conversation, server, channel } of places) {
    const { id, platform, title, personId } = conversation;
    const said = await db
      .select()
      .from(messages)
      .where(and(eq(messages.conversationId, id), personId ? isNull(messages.deletedAt) : own.said))
      .orderBy(asc(messages.position), asc(messages.sentAt));
    const usable = personId ? or(...own.reaches.map(usableNote)) : undefined;
    // In a channel, these are about other people too.
    const derived = usable && {
      notes: await db
        .select({ text: notes.text, writtenAt: notes.createdAt })
        .from(notes)
        .where(and(eq(notes.conversationId, id), usable)),
      summaries: await db
        .select({ text: summaries.text, writtenAt: summaries.createdAt })
        .from(summaries)
        .where(and(eq(summaries.conversationId, id), isNotNull(summaries.text))),
    };
    exported.push({
      server,
      place: placeLabel(platform, channel),
      title: title ?? undefined,
      messages: said.map((message) => ({
        author: message.authorName,
        sentAt: message.sentAt,
        text: readableText(message),
        files: message.attachments.map(({ name }) => name),
      })),
      ...derived,
    });
  }
  return exported;
}

async function exportMemories({ db }: Caller, own: Own) {
  const { id, kind, text, status, pinned, shared, writtenBy, saidAt } = memories;
  const rows = await db
    .select({ id, server: spaces.name, kind, text, status, pinned, shared, writtenBy, saidAt })
    .from(memories)
    .innerJoin(spaces, eq(spaces.id, memories.spaceId))
    .where(own.memories)
    .orderBy(asc(memories.seq));
  const changes = await db
    .select({
      id,
      reason: memoryChanges.reason,
      by: memoryChanges.byKind,
      at: memoryChanges.createdAt,
      after: memoryChanges.after,
    })
    .from(memoryChanges)
    .innerJoin(memories, eq(id, memoryChanges.memoryId))
    .where(own.memories)
    .orderBy(asc(memoryChanges.seq));
  const histories = Map.groupBy(changes, ({ id }) => id);
  return rows.map(({ id, ...memory }) => ({
    ...memory,
    history: histories.get(id)?.map(({ reason, by, at, after }) => ({ reason, by, at, text: after.text })),
  }));
}
