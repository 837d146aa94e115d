import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, sequence, sources } from "./columns.ts";
import { conversationReference, lane, messageReference } from "./conversations.ts";
import { personas } from "./personas.ts";
import { runReference } from "./runs.ts";

/** What is to be said. It joins the conversation's messages once it has been delivered. */
export const outbox = pgTable(
  "outbox",
  {
    id: id(),
    seq: sequence(),
    conversationId: conversationReference(),
    /** A run has one outcome, so it has at most one row here. */
    runId: runReference().unique(),
    /** Null for a notice from Troupe itself, which never joins the history. */
    personaId: uuid().references(() => personas.id, { onDelete: "cascade" }),
    lane: lane(),
    replyToId: messageReference(),
    content: text().notNull(),
    partial: boolean().notNull().default(false),
    /** The people whom the text may ping, by the names that the prompt gave them. */
    mentionable: jsonb().$type<{ personId: string; name: string }[]>().notNull().default([]),
    state: text({ enum: ["waiting", "delivered", "failed"] })
      .notNull()
      .default("waiting"),
    deliverAt: createdAt(),
    attempts: integer().notNull().default(0),
    /** The platform's ids for the parts that are already posted. */
    postedIds: jsonb().$type<string[]>().notNull().default([]),
    problem: text(),
    messageId: messageReference(),
    ...sources(),
    createdAt: createdAt(),
    deliveredAt: instant(),
  },
  (table) => [
    index().on(table.conversationId, table.seq),
    index().on(table.messageId),
    index().on(table.replyToId),
    index("outbox_waiting_index").on(table.conversationId).where(sql`${table.state} = 'waiting'`),
  ],
);
