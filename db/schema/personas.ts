import { boolean, index, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, version } from "./columns.ts";
import { files } from "./files.ts";
import { spaceReference } from "./spaces.ts";

export const personas = pgTable(
  "personas",
  {
    id: id(),
    spaceId: spaceReference().notNull(),
    /** A persona of the home space that every space may use. */
    shared: boolean().notNull().default(false),
    name: text().notNull(),
    avatarId: uuid().references(() => files.id, { onDelete: "set null" }),
    prompt: text().notNull(),
    attributes: jsonb().$type<string[]>().notNull(),
    sampleDialogues: jsonb().$type<{ user: string; persona: string }[]>().notNull(),
    greeting: text().notNull(),
    contextNote: jsonb().$type<{ text: string; depth: number }>().notNull(),
    version: version(),
    createdAt: createdAt(),
    /** The row stays, so that a deletion can be undone and old messages keep their speaker. */
    deletedAt: instant(),
  },
  (table) => [index().on(table.spaceId)],
);
