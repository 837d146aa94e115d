import { sql } from "drizzle-orm";
import { boolean, check, integer, pgTable } from "drizzle-orm/pg-core";
import { version } from "./columns.ts";

/** The owner's limits on the queue. There is no row until they are first changed. */
export const capacity = pgTable(
  "capacity",
  {
    only: boolean().primaryKey().default(true),
    atOncePerWorker: integer().notNull(),
    waitingPerSpace: integer().notNull(),
    waitingInAll: integer().notNull(),
    version: version(),
  },
  (table) => [check("capacity_single_row", sql`${table.only}`)],
);
