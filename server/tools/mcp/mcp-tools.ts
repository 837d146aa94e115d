import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { mcpServers, type StoredMcpTool } from "../../../db/schema/index.ts";
import { type Slots, statement } from "../../../db/statement.ts";
import { TroupeError } from "../../errors.ts";
import { fenced } from "../fence.ts";
import type { Listing } from "../listing.ts";
import type { ToolContext } from "../tool.ts";
import { argumentsFor } from "./check-arguments.ts";
import { explainFailure } from "./connect.ts";
import { fingerprintOf, isOwners, type McpServer, servesSpace, toolName } from "./mcp-server.ts";
import { reachServer } from "./reach-server.ts";
import { readResult } from "./read-result.ts";

const TIME_LIMIT_MS = 60_000;

const selectServers = statement((db, { spaceId }: Slots<{ spaceId: string | null }>) =>
  db.select().from(mcpServers).where(servesSpace(spaceId)).orderBy(mcpServers.createdAt),
);

/** From the stored lists alone: no server is asked until one of its tools is called. */
export async function mcpListings(db: Queryable, spaceId: string | null): Promise<Listing[]> {
  const servers = await selectServers(db, { spaceId });
  return servers.flatMap((server) => server.tools.map((tool) => listingOf(server, tool)));
}

function listingOf(server: McpServer, stored: StoredMcpTool): Listing {
  const { title, description, inputSchema } = stored;
  const fingerprint = fingerprintOf(server, stored);
  return {
    tool: {
      name: toolName(server, stored.name),
      description: description || title,
      input: argumentsFor(inputSchema),
      inputSchema,
      // A server's own word that a tool only reads is not to be trusted.
      sideEffects: true,
      timeLimitMs: TIME_LIMIT_MS,
      run: (input: Record<string, unknown>, context) =>
        call(server.id, stored.name, fingerprint, input, context),
    },
    label: `${title} (${server.name})`,
    help: description,
    risk: "high",
    policy: "ask",
    ...(isOwners(server) && { reserved: "owner", decider: "owner" }),
    ...(server.target.kind === "stdio" && { reserved: "guarded", caller: "owner" }),
    fingerprint,
    server: { id: server.id, name: server.name },
    offered: () => server.enabled,
    needs: "Its MCP server is turned off.",
    problem: async () => (server.problem ? "Its MCP server did not answer when it was last tried." : null),
  };
}

async function call(
  serverId: string,
  name: string,
  fingerprint: string,
  input: Record<string, unknown>,
  { services, signal }: ToolContext,
) {
  const [server] = await services.db
    .select()
    .from(mcpServers)
    .where(and(eq(mcpServers.id, serverId), eq(mcpServers.enabled, true)));
  if (!server) throw new TroupeError("unavailable", "This tool has been turned off. Answer without it.");
  const { reached } = await reachServer(services, server, "call", signal);
  // The cause is for those who manage the server, on the Tools page. It may name a private host.
  if (!reached)
    throw new TroupeError("unavailable", "The tool's server is not answering. Answer without it.");
  if (!reached.tools.some((tool) => tool.name === name && fingerprintOf(server, tool) === fingerprint)) {
    throw new TroupeError("conflict", "The server has changed or removed this tool, so it was not called.");
  }

  const { client, hide } = reached;
  // A later abort must not cancel a call that is over.
  const running = new AbortController();
  const abort = () => running.abort(signal.reason);
  signal.throwIfAborted();
  signal.addEventListener("abort", abort);
  try {
    return readResult(
      await client.callTool({ name, arguments: input, options: { signal: running.signal } }),
      hide,
    );
  } catch (error) {
    signal.throwIfAborted();
    const cause =
      error instanceof TroupeError ? "The answer broke off." : explainFailure(error, hide, signal);
    throw new TroupeError(
      "unavailable",
      fenced("The call failed, and may or may not have had its effect.", cause),
    );
  } finally {
    signal.removeEventListener("abort", abort);
  }
}
