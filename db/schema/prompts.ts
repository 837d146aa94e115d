import { bigint, index, json, pgTable, unique } from "drizzle-orm/pg-core";
import { bytes, createdAt, sequence, sources } from "./columns.ts";
import { conversationReference } from "./conversations.ts";
import { runReference } from "./runs.ts";

/** A block or message of a prompt, stored once for a conversation however many runs repeat it. */
export const promptPieces = pgTable(
  "prompt_pieces",
  {
    id: sequence().primaryKey(),
    conversationId: conversationReference(),
    hash: bytes().notNull(),
    /** `json` keeps the order of keys, which `jsonb` does not, so a request reads back as it was sent. */
    body: json().$type<{ value: unknown }>().notNull(),
    ...sources(),
  },
  (table) => [
    unique("prompt_pieces_hash").on(table.conversationId, table.hash),
    index().using("gin", table.sourceMessageIds),
    index().using("gin", table.sourcePersonIds),
  ],
);

const pieceIds = () => bigint({ mode: "number" }).array().notNull();

/** What the model saw in a run's latest attempt, as lists of pieces. */
export const prompts = pgTable(
  "prompts",
  {
    runId: runReference().primaryKey(),
    conversationId: conversationReference(),
    itemIds: pieceIds(),
    /** The messages and other long parts of the request. */
    requestIds: pieceIds(),
    /** The budget, the decisions, the address called, and how the pieces make up the request. */
    account: json().$type<object>().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.conversationId), index().on(table.createdAt)],
);
