import { integer, pgTable, text } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

/** One bot for each platform. Its state is kept here so that any process can show it. */
export const bots = pgTable("bots", {
  platform: text().primaryKey(),
  encryptedToken: text(),
  /** Goes up whenever the owner changes the token or asks to connect again. */
  revision: integer().notNull().default(0),
  state: text({ enum: ["off", "connecting", "online", "failed"] })
    .notNull()
    .default("off"),
  /** Cause and remedy, while the state is `failed`. */
  problem: text(),
  /** The account that last connected. Another account's first connection accepts the spaces that it is in. */
  userId: text(),
  name: text(),
  inviteUrl: text(),
  /** Messages from before this moment may have been missed. */
  sessionStartedAt: instant(),
});
