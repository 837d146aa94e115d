import { boolean, index, json, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, extra, id, instant, version } from "./columns.ts";
import { files } from "./files.ts";
import { presets } from "./presets.ts";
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
    /** Read through `cardSchema`, which fills in whatever is absent. */
    card: json().$type<object>().notNull().default({}),
    extra: extra(),
    /** Overrides the server's preset, but not a channel's. */
    presetId: uuid().references(() => presets.id, { onDelete: "set null" }),
    triggerWords: jsonb().$type<string[]>().notNull().default([]),
    version: version(),
    createdAt: createdAt(),
    /** The row stays, so that a deletion can be undone and old messages keep their speaker. */
    deletedAt: instant(),
  },
  (table) => [index().on(table.spaceId)],
);
