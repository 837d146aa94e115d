import { integer, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, instant } from "./columns.ts";
import { providers } from "./models.ts";

/** A provider's circuit breaker. It has a row only while its latest attempt is a failed one. */
export const providerHealth = pgTable("provider_health", {
  providerId: uuid()
    .primaryKey()
    .references(() => providers.id, { onDelete: "cascade" }),
  /** Failed attempts in a row. */
  failures: integer().notNull(),
  errorKind: text().notNull(),
  /** The latest cause, with its remedy. */
  problem: text().notNull(),
  failingSince: createdAt(),
  failedAt: createdAt(),
  /** Set while the breaker is open: when the next probe may go through. */
  probeAt: instant(),
});
