import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, sequence } from "./columns.ts";
import { people } from "./people.ts";
import { spaceReference } from "./spaces.ts";

export const auditEntries = pgTable(
  "audit_entries",
  {
    seq: sequence().primaryKey(),
    spaceId: spaceReference(),
    actorId: uuid().references(() => people.id, { onDelete: "set null" }),
    action: text({ enum: ["inspected_private_run"] }).notNull(),
    /** Not a reference, so that the entry outlives what it is about. */
    subjectId: uuid().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.subjectId)],
);
