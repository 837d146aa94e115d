import { and, count, desc, eq, gt, inArray, isNull, sql } from "drizzle-orm";
import { runs, silences, spaces } from "../../db/schema/index.ts";
import { requireOwner } from "../accounts/actor.ts";
import { listLiveProcesses, missingRoles } from "../processes/live-processes.ts";
import type { Caller } from "../services.ts";
import { OVERLOADS } from "./check-queue.ts";
import { loadCapacity } from "./load-capacity.ts";

const MOST_NAMED = 3;

/** What runs, how much it has to do, and what it has had to refuse. */
export async function describeLoad({ db, actor }: Caller) {
  requireOwner(actor);
  const live = await listLiveProcesses(db);
  const open = await db
    .select({ state: runs.state, count: count() })
    .from(runs)
    .where(isNull(runs.endedAt))
    .groupBy(runs.state);
  const inState = (state: string) => open.find((row) => row.state === state)?.count ?? 0;
  const refused = await db
    .select({ name: spaces.name, count: count() })
    .from(silences)
    .innerJoin(spaces, eq(spaces.id, silences.spaceId))
    .where(and(inArray(silences.reason, OVERLOADS), gt(silences.createdAt, sql`now() - interval '1 hour'`)))
    .groupBy(spaces.id)
    .orderBy(desc(count()));
  return {
    limits: await loadCapacity(db),
    writing: inState("in_progress"),
    waiting: inState("accepted"),
    refusedLastHour: refused.reduce((sum, row) => sum + row.count, 0),
    mostRefused: refused.slice(0, MOST_NAMED).map(({ name }) => name),
    processes: live.map(({ id, roles, host, pid, version, startedAt }) => ({
      id,
      roles,
      host,
      pid,
      version,
      startedAt,
    })),
    missingRoles: missingRoles(live),
  };
}
