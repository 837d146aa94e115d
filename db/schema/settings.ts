import { jsonb, pgTable, unique, uuid } from "drizzle-orm/pg-core";
import { id, version } from "./columns.ts";
import { channels, spaceReference } from "./spaces.ts";

/** One layer of the cascade: the installation (no space), a space, or a place inside one. */
export const settings = pgTable(
  "settings",
  {
    id: id(),
    spaceId: spaceReference(),
    channelId: uuid().references(() => channels.id, { onDelete: "cascade" }),
    /** Only what this layer overrides. */
    values: jsonb().$type<Record<string, unknown>>().notNull(),
    version: version(),
  },
  (table) => [unique("settings_scope").on(table.spaceId, table.channelId).nullsNotDistinct()],
);
