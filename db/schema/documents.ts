import { index, pgTable, text, uuid } from "drizzle-orm/pg-core";
import { audience, createdAt, id, sources } from "./columns.ts";
import { messageReference } from "./conversations.ts";
import { people } from "./people.ts";
import { personas } from "./personas.ts";
import { channels, spaceReference } from "./spaces.ts";

/** A file whose chunks are memories: one that an admin added, or one that was sent in a chat. */
export const documents = pgTable(
  "documents",
  {
    /** For an attachment, the id that its message knows it by. */
    id: id(),
    spaceId: spaceReference().notNull(),
    kind: text({ enum: ["document", "attachment"] }).notNull(),
    personaId: uuid().references(() => personas.id, { onDelete: "cascade" }),
    ...audience(channels, people),
    title: text().notNull(),
    messageId: messageReference(),
    ...sources(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.spaceId), index().on(table.messageId)],
);
