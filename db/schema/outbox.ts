import { sql } from "drizzle-orm";
import { boolean, index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, sequence, sources } from "./columns.ts";
import {
  conversationReference,
  lane,
  type MessageExtras,
  messageReference,
  messages,
} from "./conversations.ts";
import { details } from "./message-details.ts";
import { personas } from "./personas.ts";
import { runReference } from "./runs.ts";

/** What one posted part holds. */
export interface StoredPart {
  text: string;
  bySpeaker: boolean;
  expressionId?: string;
  /** As the entry's `answers` was when the part was sent. */
  answers?: string;
}

export interface PostingProgress {
  /** One for each of `postedIds`. */
  parts: StoredPart[];
  /** How many sends have been recorded, which gives each its own idempotency key. */
  sends: number;
  /** A send that has begun, and whose outcome is not recorded. */
  sending?: StoredPart;
  /** What the tries before it said, where that was something else. Any of them may be the one that arrived. */
  sendingInstead?: string[];
  /** The newest message that was known on the platform when that send began. */
  sendingAfter?: string;
  /** The part that was last asked to be removed, whose deletion is therefore not a moderator's. */
  removing?: string;
}

/** What a reply changes besides the history. It takes effect when the reply is delivered, or never. */
export interface ReplyEffects {
  variables?: Record<string, string>;
  variableSources?: { messageIds: string[]; personIds: string[] };
  /** Only those that changed. Null removes one. */
  globals?: Record<string, string | null>;
  loreTimers?: object[];
  note?: PendingNote;
  /** The story level whose goal it met. */
  completesLevel?: number;
}

/** A note that its persona wrote, until the reply is delivered. */
export interface PendingNote {
  text: string;
  sources: { messageIds: string[]; personIds: string[] };
  /** Those among the sources that came with a note or a summary. */
  drewOn: string[];
}

/** `messageId` is the platform's, and so is the `id` of a server's emoji. */
export interface StoredReaction {
  messageId: string;
  emoji: { name: string; id?: string };
}

/** What a message that waits for its time has, in place of a run. */
export interface ScheduledMessage {
  /** What scheduled it, so that the same part of Troupe can find it again. */
  tag?: string;
  /** Set for one of Troupe's own. */
  authorName?: string;
  /** The person whose reminder it is. */
  reminds?: string;
  hidden?: boolean;
  level?: number | null;
  extras?: MessageExtras;
  /** It is dropped unless this message is on the active branch when it falls due. */
  followsId?: string;
}

/** A reply that goes out as several short messages. The entry's `deliverAt` is the time of the next. */
export interface PacedReply {
  readingMs: number;
  /** For each, the offset in the text at which it ends, and how long it takes to type. */
  parts: { end: number; typingMs: number }[];
  sent: number;
  /** Why the rest is not sent. */
  cut?: "interrupted" | "stopped";
}

/** What is to be said. It joins the conversation's messages once it has been delivered. */
export const outbox = pgTable(
  "outbox",
  {
    id: id(),
    seq: sequence(),
    conversationId: conversationReference(),
    /** A run has one outcome, so it has at most one row here. */
    runId: runReference().unique(),
    /** Null for a notice from Troupe itself, which never joins the history. An empty notice posts nothing. */
    personaId: uuid().references(() => personas.id, { onDelete: "cascade" }),
    /** `speaker` is under the persona's own name and face. Where that fails, `labelled` is as the bot, after its name. */
    voice: text({ enum: ["bot", "speaker", "labelled"] })
      .notNull()
      .default("bot"),
    lane: lane(),
    replyToId: messageReference(),
    /** The reply that this one takes the place of. */
    replacesId: uuid().references(() => messages.id, { onDelete: "set null" }),
    content: text().notNull(),
    /** What a platform gets, where scripts hide some of the content. */
    shown: text(),
    expression: jsonb().$type<{ id: string; name: string }>(),
    /** The ids of the images that tools returned. */
    imageIds: jsonb().$type<string[]>(),
    reactions: jsonb().$type<StoredReaction[]>(),
    /** The platform's id of the message that its persona chose to reply to, in place of the trigger. */
    answers: text(),
    details: details(),
    effects: jsonb().$type<ReplyEffects>(),
    partial: boolean().notNull().default(false),
    /** The people whom the text may ping, by the names that the prompt gave them. */
    mentionable: jsonb().$type<{ personId: string; name: string }[]>().notNull().default([]),
    /** While it is `writing`, its run is still going and posts the text so far. A `scheduled` one has no run. */
    state: text({ enum: ["writing", "waiting", "scheduled", "delivered", "failed"] })
      .notNull()
      .default("waiting"),
    deliverAt: createdAt(),
    scheduled: jsonb().$type<ScheduledMessage>(),
    /** When a scheduled one fell due and got its job. */
    queuedAt: instant(),
    paced: jsonb().$type<PacedReply>(),
    attempts: integer().notNull().default(0),
    /** The platform's ids for the parts that are already posted. */
    postedIds: jsonb().$type<string[]>().notNull().default([]),
    /** Where this is null, the posted parts are those of `content`, sent as the bot. */
    progress: jsonb().$type<PostingProgress>(),
    problem: text(),
    /** When its platform last failed to take it. Null for one that was dropped on purpose. */
    undeliveredAt: instant(),
    dismissedAt: instant(),
    /** When somebody asked for it to be tried again. It then yields to the replies that came after it. */
    retriedAt: instant(),
    /** It was taken back while it waited. It fails with this reason once its parts are removed. */
    withdrawnBecause: text(),
    messageId: messageReference(),
    /** The reply whose thoughts this notice shows. */
    thoughtsOf: messageReference(),
    ...sources(),
    createdAt: createdAt(),
    deliveredAt: instant(),
  },
  (table) => [
    index().on(table.conversationId, table.seq),
    index().on(table.messageId),
    index().on(table.replyToId),
    index().on(table.personaId),
    index("outbox_failed_index").on(table.runId).where(sql`${table.state} = 'failed'`),
    index("outbox_input_index").on(table.replyToId).where(sql`${table.details} ? 'input'`),
    index().on(table.thoughtsOf).where(sql`${table.thoughtsOf} is not null`),
    index().on(table.replacesId).where(sql`${table.replacesId} is not null`),
    index("outbox_scheduled_index").on(table.deliverAt).where(sql`${table.state} = 'scheduled'`),
    index("outbox_runless_index").on(table.conversationId).where(sql`${table.scheduled} is not null`),
    index("outbox_undelivered_index")
      .on(table.seq)
      .where(sql`${table.undeliveredAt} is not null and ${table.state} <> 'delivered'`),
    index("outbox_open_index").on(table.conversationId).where(sql`${table.state} in ('writing', 'waiting')`),
  ],
);
