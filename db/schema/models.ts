import { boolean, integer, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, version } from "./columns.ts";

export const providers = pgTable("providers", {
  id: id(),
  name: text().notNull(),
  kind: text({ enum: ["openai-compatible", "openai", "anthropic", "google"] }).notNull(),
  baseUrl: text(),
  encryptedKey: text(),
  version: version(),
  createdAt: createdAt(),
});

export const models = pgTable(
  "models",
  {
    id: id(),
    providerId: uuid()
      .notNull()
      .references(() => providers.id, { onDelete: "cascade" }),
    /** The provider's own id for the model. */
    name: text().notNull(),
    contextWindow: integer().notNull(),
    maxOutputTokens: integer().notNull(),
    vision: boolean().notNull().default(false),
    version: version(),
    createdAt: createdAt(),
  },
  (table) => [unique("models_name").on(table.providerId, table.name)],
);
