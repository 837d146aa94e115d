import { integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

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
  startedAt: instant().notNull().defaultNow(),
  heartbeatAt: instant().notNull().defaultNow(),
});
