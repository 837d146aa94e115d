import { eq } from "drizzle-orm";
import { budgets, spaces } from "../../../db/schema/index.ts";
import type { Caller } from "../../services.ts";
import { amountsOf } from "./describe-limit.ts";

/** The limits that name the caller. One with no server spans the installation. */
export async function exportLimits({ db, actor }: Caller) {
  const rows = await db
    .select({ limit: budgets, server: spaces.name })
    .from(budgets)
    .leftJoin(spaces, eq(spaces.id, budgets.spaceId))
    .where(eq(budgets.personId, actor.personId))
    .orderBy(budgets.changedAt);
  return rows.map(({ limit, server }) => ({ server, limit: amountsOf(limit), setAt: limit.changedAt }));
}
