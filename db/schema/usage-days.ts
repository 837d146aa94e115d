import { json, pgTable } from "drizzle-orm/pg-core";
import { instant } from "./columns.ts";

/** The whole ledger's sums for a day that is over, by model, purpose and key. Any row can be made again from the ledger. */
export const usageDays = pgTable("usage_days", {
  startsAt: instant().primaryKey(),
  endsAt: instant().notNull(),
  sums: json().$type<object[]>().notNull(),
  times: json().$type<object[]>().notNull(),
});
