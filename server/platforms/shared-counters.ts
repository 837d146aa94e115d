import { and, eq, like, lt, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { platformCounters as counters } from "../../db/schema/index.ts";
import type { SharedCounters } from "../runs/platform-shards.ts";

/** The database's clock is the one that all processes have in common. */
const NOW = sql`(extract(epoch from now()) * 1000)::bigint`;

/** Each method is one statement, or a write and a read, so a process that hangs holds no lock. */
export function sharedCounters(db: Queryable, platform: string): SharedCounters {
  const target = [counters.platform, counters.key];
  const isKey = (key: string) => and(eq(counters.platform, platform), eq(counters.key, key));
  const usedAt = sql`now()`;

  return {
    async tryTurn(key, { count, ms }, most = count) {
      const taken = sql`cardinality(${counters.turns})`;
      const freeAt = sql`greatest(${counters.heldUntil}, ${counters.turns}[${taken} + 1 - ${most}::int] + ${ms}::int)`;
      const turns = sql`${counters.turns}[${taken} + 2 - ${count}::int:] || ${NOW}`;
      const got = await db
        .insert(counters)
        .values({ platform, key, turns: sql`array[${NOW}]` })
        .onConflictDoUpdate({ target, set: { turns, usedAt }, setWhere: sql`${freeAt} <= ${NOW}` })
        .returning({ key: counters.key });
      if (got.length > 0) return 0;
      const [next] = await db
        .select({ waitMs: sql`${freeAt} - ${NOW}`.mapWith(Number) })
        .from(counters)
        .where(isKey(key));
      return Math.max(next?.waitMs ?? 0, 1);
    },
    async hold(key, ms) {
      const until = sql`${NOW} + ${Math.ceil(ms)}::bigint`;
      await db
        .insert(counters)
        .values({ platform, key, heldUntil: until })
        .onConflictDoUpdate({
          target,
          set: { heldUntil: sql`greatest(${counters.heldUntil}, ${until})`, usedAt },
        });
    },
    async raise(key, highest) {
      await db
        .insert(counters)
        .values({ platform, key, highest })
        .onConflictDoUpdate({
          target,
          set: { highest: sql`greatest(${counters.highest}, excluded.highest)`, usedAt },
        });
    },
    async highest(key) {
      const [row] = await db.select({ highest: counters.highest }).from(counters).where(isKey(key));
      return row?.highest ?? undefined;
    },
  };
}

/** The next turn is in `ms`, however long those that were taken would have lasted. */
export async function endTurns(db: Queryable, platform: string, key: string, ms: number) {
  await db
    .update(counters)
    .set({ turns: sql`'{}'`, heldUntil: sql`${NOW} + ${ms}::bigint` })
    .where(and(eq(counters.platform, platform), eq(counters.key, key)));
}

export async function forgetCounters(db: Queryable, platform: string, prefix: string) {
  await db.delete(counters).where(and(eq(counters.platform, platform), like(counters.key, `${prefix}%`)));
}

export async function forgetIdleCounters(db: Queryable) {
  await db.delete(counters).where(lt(counters.usedAt, sql`now() - interval '30 days'`));
}
