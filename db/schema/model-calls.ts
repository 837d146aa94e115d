import { sql } from "drizzle-orm";
import { bigint, boolean, index, integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant } from "./columns.ts";
import { models } from "./models.ts";
import { people } from "./people.ts";
import { personas } from "./personas.ts";
import { runs } from "./runs.ts";
import { spaces } from "./spaces.ts";

/** Money is counted in billionths of a US dollar, so that sums are exact. */
export const nanos = () => bigint({ mode: "number" });

const tokens = () => integer().notNull().default(0);

/** The ledger: a row for each request to a model. It holds no text, and outlives whatever it names. */
export const modelCalls = pgTable(
  "model_calls",
  {
    id: id(),
    purpose: text({ enum: ["reply", "summary", "label", "facts", "embedding", "ask", "test"] }).notNull(),
    /** A reply to a request at `/v1`. Budgets take it as any other, and Usage lists it apart. */
    viaApi: boolean().notNull().default(false),
    spaceId: uuid().references(() => spaces.id, { onDelete: "set null" }),
    personId: uuid().references(() => people.id, { onDelete: "set null" }),
    personaId: uuid().references(() => personas.id, { onDelete: "set null" }),
    runId: uuid().references(() => runs.id, { onDelete: "set null" }),
    modelId: uuid().references(() => models.id, { onDelete: "set null" }),
    modelName: text().notNull(),
    /** A server's own key paid for it, and not the owner's. */
    ownKey: boolean().notNull().default(false),
    /** While it is `reserved`, its tokens and cost are the most that it may come to. */
    state: text({ enum: ["reserved", "complete", "cancelled", "failed"] }).notNull(),
    errorKind: text(),
    /** Cached tokens included. */
    inputTokens: tokens(),
    /** Reasoning included. */
    outputTokens: tokens(),
    cacheReadTokens: tokens(),
    cacheWriteTokens: tokens(),
    reasoningTokens: tokens(),
    estimated: boolean().notNull().default(false),
    /** Null if the model has no price. */
    cost: nanos(),
    /** Against the same tokens with no cache. Negative where writing it cost more than reading it saved. */
    cacheSaved: nanos().notNull().default(0),
    /** Against the requested model, where the planner swapped it for a cheaper one. */
    routingSaved: nanos().notNull().default(0),
    /** The same, where the planner only suggested the swap. */
    routingCouldSave: nanos().notNull().default(0),
    /** It counts as one reply. Of a run's calls, at most one that is settled does. */
    reply: boolean().notNull().default(false),
    /** While it is `reserved`: its process renews this, so a crash lets it lapse. */
    heldUntil: instant(),
    /** While it is `reserved`: whose allowance and which roles' it draws on, even if they are erased meanwhile. */
    heldBy: uuid(),
    heldRoles: text().array(),
    /** While it is `reserved`: its prompt by Troupe's count, which is what it comes to if its process dies. */
    heldPromptTokens: integer(),
    heldPromptCost: nanos(),
    firstTokenMs: integer(),
    durationMs: integer(),
    createdAt: createdAt(),
    endedAt: instant(),
  },
  (table) => [
    index().on(table.createdAt),
    index().on(table.spaceId, table.createdAt),
    index().on(table.personId, table.createdAt),
    index().on(table.personaId),
    index().on(table.runId),
    index("model_calls_reserved_index").on(table.createdAt).where(sql`${table.state} = 'reserved'`),
  ],
);
