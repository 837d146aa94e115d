import { and, eq, getTableColumns, gt, inArray, or, type SQL, sql } from "drizzle-orm";
import type { Db } from "../../../db/database.ts";
import { budgets, budgetTallies, people, spaces } from "../../../db/schema/index.ts";
import { isPersonal, type Limit, limitsOn, subjectOf } from "./limit.ts";
import { isFor, openTally } from "./load-books.ts";
import { windowOf } from "./period.ts";
import { LIMIT_TIME_ZONE } from "./time-zones.ts";

export type GaugeState = "fine" | "warning" | "stopping";

export type Gauged = Awaited<ReturnType<typeof readGauges>>[number];

export function stateOf(
  { soft, hard }: Pick<Limit, "soft" | "hard">,
  used: number,
  refused = false,
): GaugeState {
  if (hard !== null && (used >= hard || refused)) return "stopping";
  return soft !== null && used >= soft ? "warning" : "fine";
}

async function loadLimits(db: Db, which: SQL | undefined) {
  const rows = await db
    .select({
      ...getTableColumns(budgets),
      personName: people.name,
      spaceName: spaces.name,
      timeZone: LIMIT_TIME_ZONE,
      now: sql`now()`.mapWith(budgets.changedAt),
    })
    .from(budgets)
    .leftJoin(people, eq(people.id, budgets.personId))
    .leftJoin(spaces, eq(spaces.id, budgets.spaceId))
    .where(which);
  return rows.map(({ now, ...limit }) => ({ ...limit, ...windowOf(limit.period, limit.timeZone, now) }));
}

/** Tallies open at a call. This opens them for all who have already spent, so that each shows and outlasts an erasure. */
export async function openTallies(db: Db, which: SQL | undefined) {
  for (const limit of await loadLimits(db, which)) {
    const subject = subjectOf(limit, limit);
    const each =
      limit.scope === "each_server" ? "spaceId" : isPersonal(limit) && !limit.personId && "personId";
    const column = sql.identifier(each === "spaceId" ? "space_id" : "person_id");
    const spenders = sql`
      select distinct ${column} as id from model_calls
      where created_at >= ${limit.startsAt.toISOString()} and ${column} is not null
        ${limit.spaceId ? sql`and space_id = ${limit.spaceId}` : sql``}`;
    await db.execute(
      each
        ? sql`select ${openTally({ ...subject, [each]: sql`id` }, limit)} from (${spenders}) spenders`
        : sql`select ${openTally(subject, limit)}`,
    );
  }
}

/** Each limit with a gauge for whatever it holds, the fullest first: one, or one for each server or person. */
export async function readGauges(db: Db, which: SQL | undefined) {
  const [limits, overrides] = await Promise.all([
    loadLimits(db, which),
    db
      .select()
      .from(budgets)
      .where(and(eq(budgets.byOwner, true), eq(budgets.scope, "everyone"))),
  ]);
  if (limits.length === 0) return [];
  const spaceIds = limits.flatMap(({ spaceId }) => spaceId ?? []);
  const tallies = await db
    .select({
      ...getTableColumns(budgetTallies),
      name: sql<string | null>`coalesce(${people.name}, ${spaces.name})`,
      roleIds: sql<string[]>`to_json(roles_in(${budgetTallies.spaceId}, ${budgetTallies.personId}))`,
    })
    .from(budgetTallies)
    .leftJoin(people, eq(people.id, budgetTallies.personId))
    .leftJoin(spaces, eq(spaces.id, budgetTallies.spaceId))
    .where(
      and(
        gt(budgetTallies.endsAt, sql`now()`),
        or(
          inArray(budgetTallies.spaceId, spaceIds),
          sql`${budgetTallies.spaceId} is null or ${budgetTallies.personId} is null`,
        ),
      ),
    );

  const inSpace = Map.groupBy([...limits, ...overrides], ({ spaceId }) => spaceId);
  const talliesIn = Map.groupBy(tallies, ({ spaceId }) => spaceId);
  return limits.map((limit) => {
    const candidates = limit.scope === "each_server" ? tallies : (talliesIn.get(limit.spaceId) ?? []);
    const gauges = candidates.flatMap((tally) => {
      const { personId, spaceId, roleId, name, used, refusedAt } = tally;
      if (!isFor(tally, subjectOf(limit, tally), limit)) return [];
      const rivals = [...(inSpace.get(null) ?? []), ...((spaceId && inSpace.get(spaceId)) || [])];
      const spender = { spaceId, personId, roleIds: roleId ? [roleId] : tally.roleIds };
      if (!limitsOn(spender, rivals).some(({ id }) => id === limit.id)) return [];
      const state = stateOf(limit, used, refusedAt !== null && refusedAt > limit.changedAt);
      return { id: tally.id, spaceId, name, used, state };
    });
    return { ...limit, gauges: gauges.toSorted((a, b) => b.used - a.used) };
  });
}
