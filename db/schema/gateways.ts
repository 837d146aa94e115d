import { bigint, integer, jsonb, pgTable, primaryKey, text, uuid } from "drizzle-orm/pg-core";
import { id, instant, sequence } from "./columns.ts";

/** A process that listens for one platform's bot. Its shards are its own until `expiresAt`, which it keeps moving on. */
export const gateways = pgTable("gateways", {
  id: id(),
  /** The longest-serving decides how many shards there are, and holds any that do not divide evenly. */
  seq: sequence(),
  platform: text().notNull(),
  /** The bot's, when it joined. */
  revision: integer().notNull(),
  host: text().notNull(),
  pid: integer().notNull(),
  /** Tells a process from an earlier one with the same pid, as in a container. */
  processKey: uuid().notNull(),
  wantedShards: integer(),
  expiresAt: instant().notNull(),
});

/** By the platform's id of a channel, the newest message that was dealt with there, and when it was sent. */
export type HeardInChannels = Record<string, { id: string; at: number }>;

/** One connection to a platform. A platform that has no shards has one of these. */
export const shards = pgTable(
  "shards",
  {
    platform: text().notNull(),
    index: integer().notNull(),
    count: integer().notNull(),
    gatewayId: uuid().references(() => gateways.id, { onDelete: "set null" }),
    state: text({ enum: ["connecting", "online", "failed"] })
      .notNull()
      .default("connecting"),
    problem: text(),
    /** The account that last connected. Another account's first connection accepts the spaces that it is in. */
    userId: text(),
    sessionStartedAt: instant(),
    /** Every message from before this moment has been dealt with. */
    heardUntil: instant(),
    /** The channels in which that holds for longer. */
    heardIn: jsonb().$type<HeardInChannels>().notNull().default({}),
  },
  (table) => [primaryKey({ columns: [table.platform, table.index] })],
);

/** Rate limits and counters that belong to a bot, and so to all processes together. Times are in milliseconds. */
export const platformCounters = pgTable(
  "platform_counters",
  {
    platform: text().notNull(),
    key: text().notNull(),
    /** When the latest turns were taken, oldest first. */
    turns: bigint({ mode: "number" }).array().notNull().default([]),
    heldUntil: bigint({ mode: "number" }).notNull().default(0),
    highest: bigint({ mode: "number" }),
    usedAt: instant().notNull().defaultNow(),
  },
  (table) => [primaryKey({ columns: [table.platform, table.key] })],
);
