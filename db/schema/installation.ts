import { sql } from "drizzle-orm";
import { boolean, check, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt } from "./columns.ts";
import { people } from "./people.ts";
import { spaces } from "./spaces.ts";

export const installation = pgTable(
  "installation",
  {
    only: boolean().primaryKey().default(true),
    /** A known text, encrypted. It tells a wrong secret from the right one before anything is written. */
    secretCheck: text().notNull(),
    /** Encrypted, so that every process prints the same link. Null once the installation has an owner. */
    setupToken: text(),
    ownerId: uuid()
      .notNull()
      .references(() => people.id),
    homeSpaceId: uuid()
      .notNull()
      .references(() => spaces.id),
    createdAt: createdAt(),
  },
  (table) => [check("installation_single_row", sql`${table.only}`)],
);
