import { and, eq, isNotNull, lt, or, sql } from "drizzle-orm";
import { mcpServers } from "../../../db/schema/index.ts";
import { createAlarm, pause } from "../../alarm.ts";
import { logFailure } from "../../log-failure.ts";
import type { Services } from "../../services.ts";
import { reachServer } from "./reach-server.ts";

const EVERY_MS = 60_000;

const lastChecked = sql`coalesce(${mcpServers.checkedAt}, ${mcpServers.createdAt})`;
const isDue = or(
  lt(lastChecked, sql`now() - interval '6 hours'`),
  and(isNotNull(mcpServers.problem), lt(lastChecked, sql`now() - interval '10 minutes'`)),
);

/** Keeps the stored tool lists fresh and closes what is no longer needed, and at shutdown everything. */
export async function tendMcpServers(services: Services, shutdown: AbortSignal) {
  const { db, events, log, mcp } = services;
  const isOn = eq(mcpServers.enabled, true);
  const alarm = createAlarm();
  const unsubscribe = events.subscribe("mcp", alarm.ring);

  async function repeat(chore: () => Promise<void>, wait: typeof pause) {
    while (true) {
      await wait(EVERY_MS, shutdown);
      if (shutdown.aborted) return;
      await chore().catch((error) => shutdown.aborted || logFailure(log, "Tending MCP servers", error));
    }
  }
  async function closeStale() {
    const asOf = Date.now();
    const { id, version } = mcpServers;
    await mcp.keepOnly(await db.select({ id, version }).from(mcpServers).where(isOn), asOf);
  }
  async function refresh() {
    // Marking them first leaves each to one process.
    const due = await db
      .update(mcpServers)
      .set({ checkedAt: new Date() })
      .where(and(isOn, isDue))
      .returning();
    for (const server of due) await reachServer(services, server, "test", shutdown);
  }

  await Promise.all([
    repeat(closeStale, async (...until) => void (await alarm.wait(...until))),
    // Another role's machine may lack the programs, and would report a problem that no reply has.
    services.process.roles.includes("worker") && repeat(refresh, pause),
  ]);
  unsubscribe();
  await mcp.close();
}
