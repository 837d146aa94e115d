import { index, pgTable, text } from "drizzle-orm/pg-core";
import { bytes, createdAt, id, sources } from "./columns.ts";
import { spaceReference } from "./spaces.ts";

export const files = pgTable(
  "files",
  {
    id: id(),
    spaceId: spaceReference().notNull(),
    purpose: text({ enum: ["avatar", "attachment", "asset", "expression"] }).notNull(),
    mediaType: text().notNull(),
    content: bytes().notNull(),
    ...sources(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.spaceId), index().using("gin", table.sourceMessageIds)],
);
