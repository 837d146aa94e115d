import { boolean, index, pgTable, text, unique, uuid } from "drizzle-orm/pg-core";
import { id, instant, sequence, version } from "./columns.ts";
import { files } from "./files.ts";
import { spaceReference } from "./spaces.ts";

/** A space's own stickers and emojis, which are native, and the uploads and links that its admins added. */
export const expressions = pgTable(
  "expressions",
  {
    id: id(),
    seq: sequence(),
    spaceId: spaceReference().notNull(),
    kind: text({ enum: ["sticker", "emoji", "upload", "link"] }).notNull(),
    /** Null for a custom one. */
    platformId: text(),
    name: text().notNull(),
    /** Where the platform keeps a native one's picture, or the link that is posted. */
    url: text(),
    fileId: uuid().references(() => files.id, { onDelete: "set null" }),
    animated: boolean().notNull().default(false),
    platformTag: text(),
    platformDescription: text(),
    /** These three each hold a reason, in plain words. */
    unavailable: text(),
    rejection: text(),
    pictureProblem: text(),
    enabled: boolean().notNull().default(true),
    /** Null is open to all. They are not references, so that losing its last persona cannot open it up. */
    personaIds: uuid().array(),
    emotion: text().notNull().default(""),
    description: text().notNull().default(""),
    labelledByModel: boolean().notNull().default(false),
    /** Its place in the current round of labelling, if it has one. */
    labelling: text({ enum: ["waiting", "done", "failed"] }),
    labelProblem: text(),
    version: version(),
    deletedAt: instant(),
  },
  (table) => [
    unique("expressions_platform_id").on(table.spaceId, table.kind, table.platformId),
    index().on(table.fileId),
  ],
);
