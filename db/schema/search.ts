import { sql } from "drizzle-orm";
import {
  bigint,
  boolean,
  check,
  customType,
  doublePrecision,
  index,
  integer,
  pgTable,
  primaryKey,
  real,
  text,
  uuid,
} from "drizzle-orm/pg-core";
import { instant, version } from "./columns.ts";
import { memoryReference } from "./memories.ts";
import { providers } from "./models.ts";

/**
 * How many of a space's memories hold each term, and under the empty term how many it has. Only triggers
 * write it. It has no foreign key, because they also run while a space is being deleted.
 */
export const memoryTerms = pgTable(
  "memory_terms",
  {
    spaceId: uuid().notNull(),
    term: text().notNull(),
    /** 0, or the transaction that left its share in a row of its own rather than wait for another. */
    writer: bigint({ mode: "number" }).notNull().default(0),
    memories: integer().notNull(),
  },
  (table) => [
    primaryKey({ columns: [table.spaceId, table.term, table.writer] }),
    index("memory_terms_strays").on(table.spaceId).where(sql`${table.writer} <> 0`),
  ],
);

const vectorOfAnyLength = customType<{ data: string }>({ dataType: () => "vector" });

/** The HNSW index needs a length, so each model's is made when the model is first used. */
export const memoryEmbeddings = pgTable("memory_embeddings", {
  memoryId: memoryReference().primaryKey(),
  model: text().notNull(),
  embedding: vectorOfAnyLength().notNull(),
});

/** The memories that wait for an embedding. Triggers add them. */
export const embeddingQueue = pgTable(
  "embedding_queue",
  {
    memoryId: memoryReference().primaryKey(),
    /** The highest goes first. */
    priority: bigint({ mode: "number" }).notNull(),
    claimedUntil: instant(),
  },
  (table) => [index().on(table.priority)],
);

/** The owner's choice of embeddings, and what the indexes were made with. */
export const searchIndex = pgTable(
  "search_index",
  {
    only: boolean().primaryKey().default(true),
    choice: text({ enum: ["local", "multilingual", "provider", "off"] })
      .notNull()
      .default("local"),
    providerId: uuid().references(() => providers.id, { onDelete: "set null" }),
    providerModel: text(),
    /** As the owner entered it, in US dollars for a million tokens. */
    providerPrice: doublePrecision(),
    version: version(),

    /** The model that the stored embeddings come from, and what was measured of it. */
    model: text(),
    dimensions: integer(),
    unrelatedCosine: real(),
    relatedCosine: real(),
    /** Why embedding last failed, with the remedy. Null once it works again. */
    problem: text(),
    /** When a search last gave up waiting for its query's embedding. */
    slowAt: instant(),

    stemmer: text(),
    /** Memories up to this `seq` still have the terms of an earlier stemmer. */
    staleUpTo: bigint({ mode: "number" }),
  },
  (table) => [check("search_index_single_row", sql`${table.only}`)],
);
