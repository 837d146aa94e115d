import { boolean, index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, sequence, version } from "./columns.ts";
import { people } from "./people.ts";
import { personas } from "./personas.ts";
import { channels, spaceReference } from "./spaces.ts";

/** A reward or punishment, which tells a persona what to do more or less of in one space. */
export const conditioning = pgTable(
  "conditioning",
  {
    id: id(),
    seq: sequence(),
    spaceId: spaceReference().notNull(),
    personaId: uuid()
      .notNull()
      .references(() => personas.id, { onDelete: "cascade" }),
    kind: text({ enum: ["reward", "punish"] }).notNull(),
    reason: text().notNull(),
    authorId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: "cascade" }),
    byStaff: boolean().notNull(),
    /** Its audience: one person's private conversations, a restricted channel, or with neither, the whole space. */
    personId: uuid().references(() => people.id, { onDelete: "cascade" }),
    channelId: uuid().references(() => channels.id, { onDelete: "cascade" }),
    version: version(),
    createdAt: createdAt(),
    deletedAt: instant(),
  },
  (table) => [index().on(table.spaceId, table.personaId)],
);
