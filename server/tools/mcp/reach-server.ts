import { and, eq, gt, inArray } from "drizzle-orm";
import { approvals, mcpServers, type StoredMcpTool } from "../../../db/schema/index.ts";
import { TroupeError } from "../../errors.ts";
import type { Services } from "../../services.ts";
import { fingerprintOf, type McpServer } from "./mcp-server.ts";

/** A program may have to be fetched first, as by `npx`. */
const PATIENCE_MS = { call: { http: 5000, stdio: 15_000 }, test: { http: 15_000, stdio: 60_000 } };

/** Connects, and stores what that showed: the server's tools, or why it could not be reached. */
export async function reachServer(
  { db, mcp }: Services,
  server: McpServer,
  purpose: "call" | "test",
  signal: AbortSignal,
) {
  const patience = { ms: PATIENCE_MS[purpose][server.target.kind], insist: purpose === "test" };
  const store = (found: { tools?: StoredMcpTool[]; problem: string | null }) =>
    db
      .update(mcpServers)
      .set({ ...found, checkedAt: new Date() })
      .where(and(eq(mcpServers.id, server.id), eq(mcpServers.version, server.version)));

  const reached = await mcp.open(server, patience, signal).catch((error) => {
    if (error instanceof TroupeError) return error;
    throw error;
  });
  if (reached instanceof TroupeError) {
    await store({ problem: reached.message });
    return { problem: reached.message };
  }

  const current = new Set(reached.tools.map((tool) => fingerprintOf(server, tool)));
  const gone = server.tools.map((tool) => fingerprintOf(server, tool)).filter((one) => !current.has(one));
  if (gone.length > 0) {
    // What staff allowed for a time was the tool as it was then, so it should not be listed as allowed.
    const granted = and(inArray(approvals.fingerprint, gone), gt(approvals.grantedUntil, new Date()));
    await db.update(approvals).set({ grantedUntil: null }).where(granted);
  }
  await store({ tools: reached.tools, problem: null });
  return { reached };
}
