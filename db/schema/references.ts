import { sql } from "drizzle-orm";
import { boolean, check, pgTable, text, unique } from "drizzle-orm/pg-core";
import { createdAt, id, version } from "./columns.ts";
import { spaceReference } from "./spaces.ts";

/** The hosts and ranges that the owner lets Troupe fetch from although they are not public. */
export const allowedAddresses = pgTable(
  "allowed_addresses",
  {
    only: boolean().primaryKey().default(true),
    entries: text().array().notNull(),
    version: version(),
  },
  (table) => [check("allowed_addresses_single_row", sql`${table.only}`)],
);

export const searchEngine = pgTable(
  "search_engine",
  {
    only: boolean().primaryKey().default(true),
    kind: text({ enum: ["searxng", "brave"] }).notNull(),
    url: text().notNull(),
    encryptedKey: text(),
  },
  (table) => [check("search_engine_single_row", sql`${table.only}`)],
);

/** A folder on Troupe's machine that references may read. */
export const workspaces = pgTable(
  "workspaces",
  {
    id: id(),
    spaceId: spaceReference().notNull(),
    /** What people type to tell it from the space's others. */
    name: text().notNull(),
    /** Absolute, with its links resolved. */
    path: text().notNull(),
    /** The lowest that may use it. */
    role: text({ enum: ["member", "moderator", "admin", "owner"] }).notNull(),
    createdAt: createdAt(),
  },
  (table) => [unique("workspaces_name").on(table.spaceId, table.name)],
);
