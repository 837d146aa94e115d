import { jsonb, pgTable, unique, uuid } from "drizzle-orm/pg-core";
import { id } from "./columns.ts";
import { people } from "./people.ts";
import { channels, spaceReference } from "./spaces.ts";

/**
 * Macro variables that outlive a conversation. They can hold what people said, so each audience has its own:
 * a person's private conversations, a restricted channel, or with neither, a space's open channels.
 */
export const globalVariables = pgTable(
  "global_variables",
  {
    id: id(),
    spaceId: spaceReference().notNull(),
    personId: uuid().references(() => people.id, { onDelete: "cascade" }),
    channelId: uuid().references(() => channels.id, { onDelete: "cascade" }),
    values: jsonb().$type<Record<string, string>>().notNull(),
    /** By variable, the ids of the people behind its value. */
    origins: jsonb().$type<Record<string, string[]>>().notNull().default({}),
  },
  (table) => [
    unique("global_variables_audience").on(table.spaceId, table.personId, table.channelId).nullsNotDistinct(),
  ],
);
