import { index, integer, jsonb, pgTable, primaryKey, text } from "drizzle-orm/pg-core";
import { createdAt, instant } from "./columns.ts";

/** One bot for each platform. Its state is kept here so that any process can show it. */
export const bots = pgTable("bots", {
  platform: text().primaryKey(),
  encryptedToken: text(),
  /** Goes up whenever the owner changes the token or asks to connect again. */
  revision: integer().notNull().default(0),
  /** When it last did. */
  changedAt: instant(),
  /** The latest word from any of its shards, which may since have died. `botStatus` tells how the bot is. */
  state: text({ enum: ["off", "connecting", "online", "failed"] })
    .notNull()
    .default("off"),
  /** Cause and remedy, while the state is `failed`. */
  problem: text(),
  /** What makes it work less well, as the platform said when the bot last connected. */
  warnings: jsonb().$type<string[]>().notNull().default([]),
  /** The account that last connected. Another account's first connection accepts the spaces that it is in. */
  userId: text(),
  name: text(),
  inviteUrl: text(),
  /** Messages from before this moment may have been missed. */
  sessionStartedAt: instant(),
});

/** Recent events that leave no other mark by which a second delivery could be known, such as commands. */
export const seenEvents = pgTable(
  "seen_events",
  { platform: text().notNull(), key: text().notNull(), createdAt: createdAt() },
  (table) => [primaryKey({ columns: [table.platform, table.key] }), index().on(table.createdAt)],
);
