import { sql } from "drizzle-orm";
import { type AnyPgColumn, boolean, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { audience, bytes, createdAt, id, instant, sources, version } from "./columns.ts";
import { conversations, messageReference } from "./conversations.ts";
import { people } from "./people.ts";
import { personas } from "./personas.ts";
import { channels, spaceReference } from "./spaces.ts";

/** A file whose chunks are memories: one that an admin added, or one that was sent in a chat. */
export const documents = pgTable(
  "documents",
  {
    /** For an attachment, the id that its message knows it by. */
    id: id(),
    spaceId: spaceReference().notNull(),
    kind: text({ enum: ["document", "attachment"] }).notNull(),
    personaId: uuid().references(() => personas.id, { onDelete: "cascade" }),
    ...audience(channels, people),
    title: text().notNull(),
    conversationId: uuid().references(() => conversations.id, { onDelete: "cascade" }),
    /** Null for an upload to a web chat that has not been sent yet. */
    messageId: messageReference(),
    /** False for an attachment that serves its own conversation alone. Its chunks never become memories. */
    remembered: boolean().notNull().default(true),

    fileName: text().notNull().default(""),
    size: integer().notNull().default(0),
    /** The file itself. One on a platform is fetched to be read, and only its text is kept. */
    content: bytes(),
    digest: text(),
    format: text({ enum: ["pdf", "docx", "markdown", "html", "text", "image"] }),

    state: text({ enum: ["reading", "indexing", "ready", "failed"] })
      .notNull()
      .default("reading"),
    /** Why it failed, or what was lost in reading it. */
    problem: text(),
    /** Its text, until all of it is in `memories`. */
    chunks: jsonb().$type<{ text: string; section: string | null }[]>(),
    parts: integer().notNull().default(0),
    indexedParts: integer().notNull().default(0),
    /** Whoever is working on it holds this token, until the time runs out. */
    claim: uuid(),
    claimedUntil: instant(),
    attempts: integer().notNull().default(0),
    /** The document that is deleted once this one is ready. */
    replacesId: uuid().references((): AnyPgColumn => documents.id, { onDelete: "set null" }),

    ...sources(),
    version: version(),
    createdAt: createdAt(),
    deletedAt: instant(),
  },
  (table) => [
    index().on(table.spaceId),
    index().on(table.messageId),
    index().on(table.conversationId),
    index().on(table.privateTo).where(sql`${table.privateTo} is not null`),
    index().using("gin", table.sourceMessageIds),
    index().on(table.replacesId).where(sql`${table.replacesId} is not null`),
    index("documents_unfinished_index")
      .on(table.createdAt)
      .where(sql`${table.state} in ('reading', 'indexing')`),
  ],
);
