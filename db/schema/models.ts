import { sql } from "drizzle-orm";
import { boolean, integer, jsonb, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, version } from "./columns.ts";
import { spaceReference } from "./spaces.ts";

export const providers = pgTable("providers", {
  id: id(),
  /** The server whose admins brought it. Null for the owner's. */
  spaceId: spaceReference(),
  name: text().notNull(),
  kind: text({ enum: ["openai-compatible", "openai", "anthropic", "google"] }).notNull(),
  baseUrl: text(),
  encryptedKey: text(),
  encryptedSpareKeys: text().array().notNull().default(sql`'{}'`),
  /** The owner lets servers use this address with a key of their own. */
  offered: boolean().notNull().default(false),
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
    tools: boolean().notNull().default(true),
    /** Entered in place of the price library's. Read through `priceSchema`. */
    price: jsonb().$type<object>(),
    /** The host and model that `price` was entered for. It holds for no other. */
    pricedAs: text(),
    version: version(),
    createdAt: createdAt(),
  },
  (table) => [unique("models_name").on(table.providerId, table.name)],
);

/** What runs have found out about a model. It is keyed by address and name, so it also serves one set by variables. */
export const modelQuirks = pgTable(
  "model_quirks",
  {
    model: text().notNull(),
    quirk: text({ enum: ["refuses_tools", "thinks_aloud", "refuses_schema"] }).notNull(),
    seenAt: createdAt(),
  },
  (table) => [primaryKey({ columns: [table.model, table.quirk] })],
);
