import { sql } from "drizzle-orm";
import {
  boolean,
  check,
  index,
  integer,
  json,
  jsonb,
  pgTable,
  text,
  unique,
  uuid,
} from "drizzle-orm/pg-core";
import { createdAt, id, instant, version } from "./columns.ts";
import { personas } from "./personas.ts";
import { channels, spaceReference } from "./spaces.ts";

/** What the installation (no space), a space, a place or a persona in a space says of one tool. Null inherits. */
export const toolRules = pgTable(
  "tool_rules",
  {
    id: id(),
    spaceId: spaceReference(),
    channelId: uuid().references(() => channels.id, { onDelete: "cascade" }),
    personaId: uuid().references(() => personas.id, { onDelete: "cascade" }),
    tool: text().notNull(),
    /** The owner's rule is kept apart from an admin's, which cannot loosen it. */
    byOwner: boolean().notNull(),
    policy: text({ enum: ["allow", "ask", "deny"] }),
    caller: text({ enum: ["member", "moderator", "admin", "owner"] }),
    decider: text({ enum: ["moderator", "admin", "owner"] }),
    /** The tool's when the policy was set. "allow" holds only while it is the same. */
    fingerprint: text(),
  },
  (table) => [
    unique("tool_rules_scope")
      .on(table.spaceId, table.channelId, table.personaId, table.tool, table.byOwner)
      .nullsNotDistinct(),
  ],
);

/** The owner's set-up of `run_command`. Without a row it is off. */
export const commandSandbox = pgTable(
  "command_sandbox",
  {
    only: boolean().primaryKey().default(true),
    tier: text({ enum: ["off", "B", "C"] }).notNull(),
    programs: jsonb().$type<{ path: string; note: string }[]>().notNull(),
    spaceIds: uuid().array().notNull(),
    seconds: integer().notNull(),
    memoryMb: integer().notNull(),
    version: version(),
  },
  (table) => [check("command_sandbox_single_row", sql`${table.only}`)],
);

export interface StoredMcpTool {
  name: string;
  title: string;
  description: string;
  inputSchema: Record<string, unknown>;
}

export const mcpServers = pgTable(
  "mcp_servers",
  {
    id: id(),
    /** Null for one that every space has. */
    spaceId: spaceReference(),
    name: text().notNull(),
    /** Starts its tools' names. It outlasts a renaming, so that their rules do. */
    prefix: text().notNull(),
    target: jsonb()
      .$type<
        | { kind: "http"; url: string; privateNetwork: boolean }
        | { kind: "stdio"; command: string; args: string[] }
      >()
      .notNull(),
    /** Headers or environment variables, each value encrypted. */
    secrets: jsonb().$type<{ name: string; sealed: string }[]>().notNull(),
    enabled: boolean().notNull().default(true),
    /** As last listed, so that a reply never waits for the list. `json` keeps the order of a schema's keys. */
    tools: json().$type<StoredMcpTool[]>().notNull().default([]),
    checkedAt: instant(),
    /** Why the last check failed. */
    problem: text(),
    version: version(),
    createdAt: createdAt(),
  },
  (table) => [index().on(table.spaceId)],
);
