import { createHash } from "node:crypto";
import { eq, isNull, or } from "drizzle-orm";
import { mcpServers, type StoredMcpTool } from "../../../db/schema/index.ts";
import type { Id } from "../../../db/statement.ts";

export type McpServer = typeof mcpServers.$inferSelect;

/** A space's own servers and those that every space has. */
export const servesSpace = (spaceId: Id | null) =>
  or(isNull(mcpServers.spaceId), spaceId ? eq(mcpServers.spaceId, spaceId) : undefined);

/** It reaches what no admin may, or serves spaces that are not theirs. */
export const isOwners = ({ spaceId, target }: Pick<McpServer, "spaceId" | "target">) =>
  spaceId === null || target.kind === "stdio" || target.privateNetwork;

/** Who gets the secrets and the calls. */
export const destinationOf = ({ target }: Pick<McpServer, "target">) =>
  JSON.stringify(target.kind === "http" ? target.url : [target.command, ...target.args]);

const digest = (text: string, length: number) =>
  createHash("sha256").update(text).digest("hex").slice(0, length);

export const fingerprintOf = (server: McpServer, { description, inputSchema }: StoredMcpTool) =>
  digest(JSON.stringify([server.id, destinationOf(server), description, inputSchema]), 24);

/** Of letters and digits alone, so that it ends at the first underscore and no two servers can share a name. */
export function freePrefix(name: string, taken: readonly string[]) {
  const stem =
    name
      .normalize("NFKD")
      .toLowerCase()
      .replace(/[^a-z0-9]/g, "")
      .slice(0, 12) || "server";
  let prefix = stem;
  for (let number = 2; taken.includes(prefix); number++) prefix = `${stem}${number}`;
  return prefix;
}

/** Every provider takes up to 63 letters, digits, underscores and hyphens. */
export function toolName({ prefix }: Pick<McpServer, "prefix">, name: string) {
  const whole = `mcp_${prefix}_${name}`;
  const valid = whole.replace(/[^\w-]/g, "_");
  return valid === whole && whole.length <= 63 ? whole : `${valid.slice(0, 54)}_${digest(name, 8)}`;
}
