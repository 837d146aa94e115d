import { index, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id } from "./columns.ts";

export const people = pgTable("people", {
  id: id(),
  name: text().notNull(),
  createdAt: createdAt(),
});

export const identities = pgTable(
  "identities",
  {
    platform: text().notNull(),
    platformId: text().notNull(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: "cascade" }),
  },
  (table) => [primaryKey({ columns: [table.platform, table.platformId] }), index().on(table.personId)],
);
