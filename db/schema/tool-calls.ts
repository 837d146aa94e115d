import { sql } from "drizzle-orm";
import { index, integer, json, jsonb, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { bytes, createdAt, id, instant, sequence, sources } from "./columns.ts";
import { conversationReference } from "./conversations.ts";
import type { MessageDetails } from "./message-details.ts";
import { people } from "./people.ts";
import { runReference } from "./runs.ts";

/** How far an open run has come with its tools, so that it goes on from there after a pause or a crash. */
export const toolCalls = pgTable(
  "tool_calls",
  {
    id: id(),
    runId: runReference().notNull(),
    step: integer().notNull(),
    position: integer().notNull(),
    /** What the model wrote in the step, its call, and what its handles stood for. `json` keeps the arguments' order. */
    request: json()
      .$type<{ text: string; call: object; handles?: Record<string, string>; aside?: MessageDetails }>()
      .notNull(),
    /** Set before a tool with side effects runs. Without an output, its outcome is unknown. */
    startedAt: instant(),
    output: text(),
    /** All that the reply encloses once this call is over. */
    enclosures: jsonb().$type<object>(),
    ...sources(),
  },
  (table) => [unique("tool_calls_place").on(table.runId, table.step, table.position)],
);

/** A call that waits for staff, or did. */
export const approvals = pgTable(
  "approvals",
  {
    /** That of its tool call. */
    id: uuid().primaryKey(),
    seq: sequence(),
    runId: runReference().notNull(),
    conversationId: conversationReference(),
    tool: text().notNull(),
    /** The tool's name for people. */
    label: text().notNull(),
    /** Of an MCP tool as it was when it asked. Neither a yes nor a grant holds for what it becomes. */
    fingerprint: text(),
    /** Who may decide. */
    decider: text({ enum: ["moderator", "admin", "owner"] }).notNull(),
    /** Exactly what the tool will get, as JSON. Null once redacted. */
    input: text(),
    state: text({ enum: ["pending", "allowed", "denied", "expired", "withdrawn"] })
      .notNull()
      .default("pending"),
    decidedBy: uuid().references(() => people.id, { onDelete: "set null" }),
    decidedAt: instant(),
    /** Until then, the tool needs no further approval in this conversation. */
    grantedUntil: instant(),
    expiresAt: instant().notNull(),
    /** The platform's id of the message with the buttons. */
    cardId: text(),
    /** The state that the platform was last told of, or `sending` while it is not known whether the card arrived. */
    cardState: text(),
    /** Failed attempts at telling it. */
    cardTries: integer().notNull().default(0),
    ...sources(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.runId),
    index().on(table.conversationId, table.tool),
    index("approvals_untold_index")
      .on(table.conversationId)
      .where(sql`${table.cardState} is distinct from ${table.state}`),
    index("approvals_pending_index").on(table.expiresAt).where(sql`${table.state} = 'pending'`),
  ],
);

/** An image that a tool returned, which is posted with its run's reply. */
export const toolImages = pgTable(
  "tool_images",
  {
    id: id(),
    runId: runReference().notNull(),
    mediaType: text().notNull(),
    content: bytes().notNull(),
    ...sources(),
  },
  (table) => [index().on(table.runId)],
);
