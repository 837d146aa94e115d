import { randomUUID } from "node:crypto";
import { eq, inArray } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { budgets, budgetTallies } from "../../db/schema/index.ts";

type Limit = typeof budgets.$inferSelect;

/**
 * For a person who is split in two. Both keep the whole sum and the limits that hold them back, or linking and
 * unlinking would shed either. A limit that gives more than others have is not copied, or it could be handed round.
 */
export async function copyAllowance(tx: Tx, formerId: string, personId: string) {
  const general = await tx
    .select()
    .from(budgets)
    .where(inArray(budgets.scope, ["each_person", "each_holder"]));
  for (const { id: _, ...limit } of await tx.select().from(budgets).where(eq(budgets.personId, formerId))) {
    if (limit.hard !== null && !general.some((other) => givesMore(limit, other)))
      await tx.insert(budgets).values({ ...limit, personId });
  }
  const tallies = await tx
    .update(budgetTallies)
    .set({ splitId: randomUUID(), usedAtSplit: budgetTallies.used })
    .where(eq(budgetTallies.personId, formerId))
    .returning();
  for (const { id: _, ...tally } of tallies) await tx.insert(budgetTallies).values({ ...tally, personId });
}

const givesMore = (limit: Omit<Limit, "id">, other: Limit) =>
  limit.measure === other.measure &&
  limit.period === other.period &&
  (!other.spaceId || other.spaceId === limit.spaceId) &&
  (limit.hard ?? Infinity) > (other.hard ?? Infinity);
