import { and, asc, eq, inArray, isNull, sql } from "drizzle-orm";
import type { Db, Queryable } from "../../db/database.ts";
import { bots, conversations, shards } from "../../db/schema/index.ts";
import type { Services } from "../services.ts";

/** One gateway's hold on one shard. */
export interface Lease {
  platform: string;
  gatewayId: string;
  index: number;
  count: number;
  /** Answers at once while the lease is fresh, and otherwise when the database has been asked again. */
  stillHeld(): Promise<boolean>;
}

/** The shard's row, but only while it is this lease's. So a gateway that was replaced changes nothing. */
export const isLeased = ({ platform, gatewayId, index, count }: Lease) =>
  and(
    eq(shards.platform, platform),
    eq(shards.index, index),
    eq(shards.count, count),
    eq(shards.gatewayId, gatewayId),
  );

export const readShards = (db: Queryable, platform: string) =>
  db
    .select({
      index: shards.index,
      gatewayId: shards.gatewayId,
      state: shards.state,
      problem: shards.problem,
    })
    .from(shards)
    .where(eq(shards.platform, platform))
    .orderBy(asc(shards.index));

/** Without shards, nothing noted how long a session lasted, but it heard at least its last message. */
const lastHeard = (platform: string) =>
  sql`case when ${bots.sessionStartedAt} is not null then greatest(${bots.sessionStartedAt},
    (select max(heard.last_message_at) from ${conversations} heard where heard.platform = ${platform})) end`.mapWith(
    bots.sessionStartedAt,
  );

/** Every space may now be on another shard, so each new one knows only what was true of all the old ones. */
export function reshard(db: Db, platform: string, count: number) {
  return db.transaction(async (tx) => {
    await tx.execute(sql`select pg_advisory_xact_lock(hashtext(${`shards of ${platform}`}))`);
    if ((await readShards(tx, platform)).length === count) return;
    const old = await tx.delete(shards).where(eq(shards.platform, platform)).returning();
    const before =
      old.length > 0
        ? old
        : await tx
            .select({ userId: bots.userId, heardUntil: lastHeard(platform) })
            .from(bots)
            .where(eq(bots.platform, platform));
    const [earliest] = before.toSorted((a, b) => Number(a.heardUntil) - Number(b.heardUntil));
    const known = before.every(({ userId }) => userId === earliest?.userId) && {
      userId: earliest?.userId,
      heardUntil: earliest?.heardUntil,
    };
    await tx
      .insert(shards)
      .values(Array.from({ length: count }, (_, index) => ({ platform, index, count, ...known })));
  });
}

/** Those of them that another gateway has just taken stay with it. */
export async function takeShards(db: Queryable, platform: string, gatewayId: string, indexes: number[]) {
  await db
    .update(shards)
    .set({ gatewayId, state: "connecting", problem: null })
    .where(and(eq(shards.platform, platform), inArray(shards.index, indexes), isNull(shards.gatewayId)));
}

export async function freeShard(db: Queryable, lease: Lease) {
  await db.update(shards).set({ gatewayId: null, state: "connecting", problem: null }).where(isLeased(lease));
}

/** The bot's own row keeps the latest word from any of its shards. `botStatus` has the whole picture. */
export async function saveState(
  db: Queryable,
  platform: string,
  lease: Lease | undefined,
  state: (typeof shards.$inferSelect)["state"],
  problem: string | null = null,
) {
  await db.update(bots).set({ state, problem }).where(eq(bots.platform, platform));
  if (lease) await db.update(shards).set({ state, problem }).where(isLeased(lease));
}

/** When the shard that hears a space last began a session. Other shards' sessions leave no gap there. */
export async function sessionStartOf({ db, platforms }: Services, platform: string, spaceId: string | null) {
  const all = await db
    .select({ index: shards.index, startedAt: shards.sessionStartedAt })
    .from(shards)
    .where(eq(shards.platform, platform));
  const own = platforms.get(platform).platform.sharding?.shardOf(spaceId, all.length || 1) ?? 0;
  return all.find(({ index }) => index === own)?.startedAt;
}
