import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, version } from "./columns.ts";
import { people } from "./people.ts";
import { spaceReference } from "./spaces.ts";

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

/** A key acts as its holder in one space, with at most this role. Revoking it deletes the row. */
export const apiKeys = pgTable(
  "api_keys",
  {
    id: id(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: "cascade" }),
    spaceId: spaceReference().notNull(),
    role: text({ enum: ["admin", "moderator", "member"] }).notNull(),
    name: text().notNull(),
    secretHash: text().notNull().unique(),
    /** Its last characters, by which its holder can tell it from their others. */
    ending: text().notNull(),
    expiresAt: instant(),
    lastUsedAt: instant(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.personId), index().on(table.spaceId)],
);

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
