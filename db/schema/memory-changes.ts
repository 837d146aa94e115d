import { index, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, sequence, sources } from "./columns.ts";
import { type memories, memoryReference } from "./memories.ts";
import { people } from "./people.ts";
import { spaceReference } from "./spaces.ts";

/** All of a memory that can change. */
export type MemoryState = Pick<
  typeof memories.$inferSelect,
  "text" | "status" | "pinned" | "shared" | "supersededById" | "writtenBy"
>;

/** A memory's history. It has the audience of its memory, and goes with it. */
export const memoryChanges = pgTable(
  "memory_changes",
  {
    id: id(),
    seq: sequence(),
    spaceId: spaceReference().notNull(),
    memoryId: memoryReference(),
    /** What one action changed, which is undone as one. */
    batchId: uuid().notNull(),
    reason: text({
      enum: [
        "saved",
        "repeated",
        "edited",
        "replaced",
        "merged",
        "deleted",
        "restored",
        "pinned",
        "unpinned",
        "shared",
        "unshared",
        "approved",
        "rejected",
        "undone",
      ],
    }).notNull(),
    /** Null where the memory was made. */
    before: jsonb().$type<MemoryState>(),
    after: jsonb().$type<MemoryState>().notNull(),
    /** The memory's version after the change. */
    version: integer().notNull(),
    byKind: text({ enum: ["persona", "person", "staff", "import"] }).notNull(),
    /** Who did it, or whom the persona was answering. */
    byId: uuid().references(() => people.id, { onDelete: "set null" }),
    /** The batch that this takes back. */
    undoes: uuid(),
    ...sources(),
    createdAt: createdAt(),
  },
  (table) => [
    index().on(table.memoryId, table.seq),
    index().on(table.batchId),
    index().on(table.spaceId, table.seq),
    index().on(table.byId),
    index().using("gin", table.sourceMessageIds),
  ],
);

/** New facts that have yet to be compared, by meaning, with the older ones. */
export const factChecks = pgTable("fact_checks", {
  memoryId: memoryReference().primaryKey(),
  /** A worker has it until then. */
  claimedUntil: instant(),
  createdAt: createdAt(),
});
