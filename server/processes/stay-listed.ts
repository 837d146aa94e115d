import { hostname } from "node:os";
import { eq, lt, sql } from "drizzle-orm";
import { processes } from "../../db/schema/index.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Services } from "../services.ts";
import { HEARTBEAT_MS } from "./live-processes.ts";

/** Lists this process among the live ones. The function that it returns takes it off the list. */
export async function stayListed(services: Services, about: { version: string; url?: string }) {
  const { db, databaseKind, log, process: self } = services;
  const row = { ...about, id: self.id, roles: [...self.roles], host: hostname(), pid: process.pid };
  const beat = () =>
    db
      .insert(processes)
      .values(row)
      .onConflictDoUpdate({ target: processes.id, set: { heartbeatAt: sql`now()` } });
  const report = (error: unknown) => logFailure(log, "The heartbeat", error);

  // Only one process at a time can hold the embedded database.
  const longDead = lt(processes.heartbeatAt, sql`now() - interval '1 hour'`);
  await db.delete(processes).where(databaseKind === "embedded" ? undefined : longDead);
  await beat();

  const leaving = new AbortController();
  async function keepBeating() {
    await pause(HEARTBEAT_MS, leaving.signal);
    while (!leaving.signal.aborted) {
      await beat().catch(report);
      await pause(HEARTBEAT_MS, leaving.signal);
    }
    await db.delete(processes).where(eq(processes.id, self.id)).catch(report);
  }
  const beating = keepBeating();
  return () => {
    leaving.abort();
    return beating;
  };
}
