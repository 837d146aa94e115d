import { sql } from "drizzle-orm";
import { boolean, index, integer, pgTable, text, uniqueIndex, uuid } from "drizzle-orm/pg-core";
import { audience, createdAt, id, instant, sequence, sources, version } from "./columns.ts";
import { conversationReference, messageReference } from "./conversations.ts";
import { people } from "./people.ts";
import { personas } from "./personas.ts";
import { channels, spaceReference } from "./spaces.ts";

// Notes and summaries roll on from one another, so a full list of their messages would grow without end. Whatever
// is made from one names its id among `sourceMessageIds` instead. That is why a row loses its text but stays.

/** Each state of a persona's running note on a conversation, anchored to the reply that wrote it. */
export const notes = pgTable(
  "notes",
  {
    id: id(),
    seq: sequence(),
    spaceId: spaceReference().notNull(),
    conversationId: conversationReference(),
    personaId: uuid()
      .notNull()
      .references(() => personas.id, { onDelete: "cascade" }),
    messageId: messageReference().notNull(),
    ...audience(channels, people),
    /** Null once it is withdrawn. */
    text: text(),
    /** How many origins it was written with. One that has since gone can no longer be vouched for. */
    originCount: integer().notNull().default(0),
    edited: boolean().notNull().default(false),
    ...sources(),
    version: version(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.conversationId, table.personaId, table.seq),
    index().on(table.spaceId, table.createdAt),
    index().on(table.personaId),
    index().on(table.channelId),
    index().on(table.privateTo).where(sql`${table.privateTo} is not null`),
    index().on(table.messageId),
    index().using("gin", table.sourceMessageIds),
  ],
);

/** The other places that a note drew on. It is used only where all of them are within reach. */
export const noteOrigins = pgTable(
  "note_origins",
  {
    noteId: uuid()
      .notNull()
      .references(() => notes.id, { onDelete: "cascade" }),
    spaceId: spaceReference().notNull(),
    ...audience(channels, people),
    /** For a shared fact, which its person can take back. */
    memoryId: uuid(),
  },
  (table) => [index().on(table.noteId)],
);

/** What a conversation came to, up to and including the message that it is anchored to. */
export const summaries = pgTable(
  "summaries",
  {
    id: id(),
    seq: sequence(),
    spaceId: spaceReference().notNull(),
    conversationId: conversationReference(),
    messageId: messageReference().notNull(),
    ...audience(channels, people),
    state: text({ enum: ["waiting", "ready", "failed", "withdrawn"] })
      .notNull()
      .default("waiting"),
    /** A `correction` takes the place of another, a `request` is a person's, and `level` ends a story's level. */
    cause: text({ enum: ["plan", "correction", "request", "level"] }).notNull(),
    text: text(),
    /** How many messages it stands for, with those of the summaries that it rolled on from. */
    messageCount: integer().notNull().default(0),
    /** Set where the token budget called for it: the room that history had. */
    room: integer(),
    /** The start of the stride in which a reply had to go without it. */
    missedStart: integer(),
    attempts: integer().notNull().default(0),
    /** No worker takes it before then: another is writing it, or it waits to be tried again. */
    dueAt: instant(),
    problem: text(),
    edited: boolean().notNull().default(false),
    ...sources(),
    version: version(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.conversationId, table.seq),
    index().on(table.channelId),
    index().on(table.privateTo).where(sql`${table.privateTo} is not null`),
    index().on(table.messageId),
    index().using("gin", table.sourceMessageIds),
    uniqueIndex("summaries_one_waiting").on(table.messageId).where(sql`${table.state} = 'waiting'`),
  ],
);
