import { and, eq, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { mcpServers, toolRules } from "../../../db/schema/index.ts";
import { type Actor, requireOwner, requireRole } from "../../accounts/actor.ts";
import { requireFreshSignIn } from "../../accounts/fresh-sign-in.ts";
import { record } from "../../audit/record.ts";
import { found, TroupeError, unconflicted } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { findSpace } from "../../spaces/find-space.ts";
import type { McpServerInput } from "./mcp-schema.ts";
import { destinationOf, freePrefix, isOwners, type McpServer, servesSpace } from "./mcp-server.ts";
import { reachServer } from "./reach-server.ts";

const MAX_SERVERS = 20;

function requireManager(actor: Actor, server: Pick<McpServer, "spaceId" | "target">, changing = true) {
  if (changing && server.target.kind === "stdio") requireFreshSignIn(actor);
  else if (isOwners(server) || !server.spaceId) requireOwner(actor);
  else requireRole(actor, server.spaceId, "admin");
}

async function findServer({ db, actor }: Caller, id: string, changing = true) {
  const server = found(await db.select().from(mcpServers).where(eq(mcpServers.id, id)), "MCP server");
  requireManager(actor, server, changing);
  return server;
}

/** A server that does not answer is saved all the same, with its problem. */
export async function addServer(caller: Caller, input: McpServerInput, signal: AbortSignal) {
  const { db, actor } = caller;
  const { spaceId } = input;
  requireManager(actor, input);
  if (spaceId) await findSpace(db, spaceId);
  const secrets = seal(caller, input);
  const server = await db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext('troupe.mcp-servers'))`);
    const neighbours = await tx
      .select({ prefix: mcpServers.prefix, spaceId: mcpServers.spaceId })
      .from(mcpServers)
      .where(spaceId ? servesSpace(spaceId) : undefined);
    if (neighbours.filter((one) => one.spaceId === spaceId).length >= MAX_SERVERS) {
      throw new TroupeError(
        "invalid",
        `There are ${MAX_SERVERS} MCP servers here already. Remove one first.`,
      );
    }
    const taken = neighbours.map(({ prefix }) => prefix);
    const values = { ...input, secrets, prefix: freePrefix(input.name, taken) };
    await announce(caller, tx, input, "added");
    return found(await tx.insert(mcpServers).values(values).returning(), "MCP server");
  });
  return check(caller, server, signal);
}

export async function updateServer(
  caller: Caller,
  { id, version, server: input }: { id: string; version: number; server: McpServerInput },
  signal: AbortSignal,
) {
  const before = await findServer(caller, id);
  if (input.spaceId !== before.spaceId || input.target.kind !== before.target.kind) {
    throw new TroupeError(
      "invalid",
      "An MCP server cannot change its kind or whom it serves. Add it again instead.",
    );
  }
  requireManager(caller.actor, input);
  const moved = destinationOf(input) !== destinationOf(before);
  const secrets = seal(caller, input, moved ? undefined : before);
  const server = await caller.db.transaction(async (tx) => {
    await announce(
      caller,
      tx,
      input,
      input.enabled === before.enabled ? "changed" : `turned ${input.enabled ? "on" : "off"}`,
    );
    const saved = await tx
      .update(mcpServers)
      .set({
        ...input,
        secrets,
        version: version + 1,
        ...(moved && { tools: [], checkedAt: null, problem: null }),
      })
      // Both, so that the secrets that were kept are those of the version that is replaced.
      .where(
        and(eq(mcpServers.id, id), eq(mcpServers.version, version), eq(mcpServers.version, before.version)),
      )
      .returning();
    return unconflicted(saved, "this MCP server");
  });
  return check(caller, server, signal);
}

export async function testServer(caller: Caller, { id }: { id: string }, signal: AbortSignal) {
  const server = await findServer(caller, id, false);
  if (!server.enabled)
    throw new TroupeError("invalid", "This MCP server is turned off. Turn it on to test it.");
  return check(caller, server, signal);
}

export async function removeServer(caller: Caller, { id }: { id: string }) {
  const server = await findServer(caller, id);
  await caller.db.transaction(async (tx) => {
    await tx.delete(mcpServers).where(eq(mcpServers.id, id));
    const itsTools = sql`starts_with(${toolRules.tool}, ${`mcp_${server.prefix}_`})`;
    await tx
      .delete(toolRules)
      .where(and(itsTools, server.spaceId ? eq(toolRules.spaceId, server.spaceId) : undefined));
    await announce(caller, tx, server, "removed");
  });
}

async function check(caller: Caller, server: McpServer, signal: AbortSignal) {
  const { reached, problem = null } = server.enabled ? await reachServer(caller, server, "test", signal) : {};
  return { id: server.id, problem, toolCount: (reached ?? server).tools.length };
}

function seal({ vault }: Caller, { secrets }: McpServerInput, before?: McpServer) {
  return secrets.map(({ name, value }) => {
    const sealed =
      value === undefined ? before?.secrets.find((one) => one.name === name)?.sealed : vault.encrypt(value);
    if (sealed) return { name, sealed };
    throw new TroupeError(
      "invalid",
      `Enter a value for ${name}. A saved one is never given to another address or command.`,
    );
  });
}

async function announce(
  { actor, events }: Caller,
  tx: Tx,
  server: Pick<McpServer, "name" | "spaceId">,
  deed: string,
) {
  await record(tx, actor, {
    action: "tools",
    spaceId: server.spaceId,
    summary: `${deed} the MCP server ${server.name}`,
  });
  await events.publish(tx, "mcp");
}
