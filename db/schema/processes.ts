import { boolean, integer, jsonb, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

/** How the built-in models stand in one process, for a dashboard that another serves. */
export interface LocalModels {
  embedding?: { ready: boolean; downloaded?: number; failed: boolean };
  trial?: { downloaded: boolean; receivedBytes: number | null; installing?: { problem?: string } };
}

/** The processes that run on this database. One that stops removes its row, and one that dies stops renewing it. */
export const processes = pgTable("processes", {
  id: uuid().primaryKey(),
  roles: text({ enum: ["web", "gateway", "worker"] })
    .array()
    .notNull(),
  host: text().notNull(),
  pid: integer().notNull(),
  version: text().notNull(),
  /** Where it answers on its own machine. */
  url: text(),
  /** It is the worker that does the chores which only one may do. */
  leads: boolean().notNull().default(false),
  localModels: jsonb().$type<LocalModels>().notNull().default({}),
  /** Goes up when the owner, through another process, deletes the trial model's download. */
  trialDiscards: integer().notNull().default(0),
  startedAt: instant().notNull().defaultNow(),
  heartbeatAt: instant().notNull().defaultNow(),
});
