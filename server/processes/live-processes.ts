import { asc, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { processes } from "../../db/schema/index.ts";
import { PROCESS_ROLES, type ProcessRole } from "./roles.ts";

export const HEARTBEAT_MS = 2000;

/** By the database's clock, so that the machines' own need not agree. */
export const IS_ALIVE = sql`${processes.heartbeatAt} > now() - interval '10 seconds'`;

export function listLiveProcesses(db: Queryable) {
  return db.select().from(processes).where(IS_ALIVE).orderBy(asc(processes.startedAt));
}

export function missingRoles(live: { roles: ProcessRole[] }[]): ProcessRole[] {
  return PROCESS_ROLES.filter((role) => !live.some(({ roles }) => roles.includes(role)));
}
