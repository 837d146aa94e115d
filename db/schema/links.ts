import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant } from "./columns.ts";
import { people } from "./people.ts";

const personReference = () => uuid().references(() => people.id, { onDelete: "cascade" });

/** Two people on their way to becoming one. The issuer gets a code, the taker enters it, and each agrees in turn. */
export const linkRequests = pgTable("link_requests", {
  id: id(),
  /** Null once the code has been entered. */
  codeHash: text().unique(),
  /** `entered` waits for the taker and `agreed` for the issuer, who has not been told who the taker is until `shown`. */
  state: text({ enum: ["issued", "entered", "agreed", "shown"] })
    .notNull()
    .default("issued"),
  issuerId: personReference().notNull(),
  /** `web`, or a platform's id. */
  issuedOn: text().notNull(),
  takerId: personReference(),
  takenOn: text(),
  expiresAt: instant().notNull(),
});

/** Codes that somebody asked for or entered, which are limited. */
export const linkAttempts = pgTable(
  "link_attempts",
  {
    id: id(),
    personId: personReference().notNull(),
    kind: text({ enum: ["ask", "enter"] }).notNull(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.personId)],
);

/** The id that a person had until a recent link. Work that was under way may still store it among its sources. */
export const mergedPeople = pgTable("merged_people", {
  formerId: uuid().primaryKey(),
  personId: personReference().notNull(),
  createdAt: createdAt(),
});
