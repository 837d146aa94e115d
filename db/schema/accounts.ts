import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, version } from "./columns.ts";
import { people } from "./people.ts";

export const accounts = pgTable("accounts", {
  id: id(),
  personId: uuid()
    .notNull()
    .unique()
    .references(() => people.id, { onDelete: "cascade" }),
  /** Lower case. */
  username: text().notNull().unique(),
  passwordHash: text().notNull(),
  /** The hash of the last `TROUPE_OWNER_PASSWORD` applied, so that only a new value replaces the password. */
  variableHash: text(),
  /** A cookie carries the version it was issued under, so raising this signs the account out everywhere. */
  sessionVersion: version(),
  createdAt: createdAt(),
});

/** Sign-in attempts that have not succeeded. */
export const signInAttempts = pgTable(
  "sign_in_attempts",
  {
    id: id(),
    username: text().notNull(),
    address: text().notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.username), index().on(table.address)],
);
