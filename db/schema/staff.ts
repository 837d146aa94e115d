import { sql } from "drizzle-orm";
import { boolean, index, jsonb, pgTable, primaryKey, text, unique, uuid } from "drizzle-orm/pg-core";
import { createdAt, id, instant, version } from "./columns.ts";
import { people } from "./people.ts";
import { type memberships, spaceReference } from "./spaces.ts";

/** The OAuth2 application through which people sign in with a platform. */
export const signInApps = pgTable("sign_in_apps", {
  platform: text().primaryKey(),
  clientId: text(),
  encryptedSecret: text(),
});

/** Someone who has signed in with a platform. Their OAuth2 token is not kept. */
export const platformAccounts = pgTable(
  "platform_accounts",
  {
    id: id(),
    platform: text().notNull(),
    platformId: text().notNull(),
    /** As at their last sign-in. It is for showing alone. */
    username: text().notNull(),
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: "cascade" }),
    sessionVersion: version(),
    createdAt: createdAt(),
  },
  (table) => [
    unique("platform_accounts_platform_id").on(table.platform, table.platformId),
    index().on(table.personId),
  ],
);

/** What a platform last said of a person in a space. Their role is worked out from it on each request. */
export const standings = pgTable(
  "standings",
  {
    personId: uuid()
      .notNull()
      .references(() => people.id, { onDelete: "cascade" }),
    spaceId: spaceReference().notNull(),
    managesSpace: boolean().notNull().default(false),
    roleIds: text().array().notNull().default(sql`'{}'`),
    /** Null until the bot has confirmed that they are there. */
    checkedAt: instant(),
  },
  (table) => [primaryKey({ columns: [table.personId, table.spaceId] }), index().on(table.spaceId)],
);

/** A link that makes one local account. It is deleted when it is used or revoked. */
export const invites = pgTable("invites", {
  id: id(),
  tokenHash: text().notNull().unique(),
  /** Whom it is for, in the owner's words. */
  name: text().notNull(),
  /** Set where somebody asked the bot for an account of their own, whose rights come from their platform. */
  personId: uuid().references(() => people.id, { onDelete: "cascade" }),
  grants: jsonb().$type<Pick<typeof memberships.$inferSelect, "spaceId" | "role">[]>().notNull(),
  expiresAt: instant().notNull(),
  createdAt: createdAt(),
});
