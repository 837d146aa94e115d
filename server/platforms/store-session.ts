import { eq, inArray, sql } from "drizzle-orm";
import { bots, shards, spaces } from "../../db/schema/index.ts";
import type { Session } from "../runs/inbox.ts";
import type { Services } from "../services.ts";
import { syncAllSpaces } from "../spaces/sync-spaces.ts";
import { isLeased, type Lease, saveState } from "./shard-rows.ts";
import { forgetPresence } from "./track-presence.ts";

/**
 * Stores what a new session tells, of its own shard's spaces alone. It resolves with how far the shard had heard,
 * which for a bot's first connection is the session's own start.
 */
export function storeSession(
  { db, databaseKind, platforms }: Services,
  platform: string,
  lease: Lease | undefined,
  session: Session,
) {
  const { userId, name, partial, backlog } = session;
  const { sharding } = platforms.get(platform).platform;
  const thisBot = eq(bots.platform, platform);

  return db.transaction(async (tx) => {
    // A machine that vanished in here would keep its shard locked, and so from the others, for hours.
    if (databaseKind === "postgres")
      await tx.execute(sql`set local idle_in_transaction_session_timeout = '30s'`);
    const [shard] = lease ? await tx.select().from(shards).where(isLeased(lease)).for("update") : [];
    if (lease && !shard) return undefined;
    const [before] = shard ? [shard] : await tx.select().from(bots).where(thisBot).for("update");
    const isSameBot = before?.userId === userId;

    const known = await tx
      .select({ id: spaces.platformId })
      .from(spaces)
      .where(eq(spaces.platform, platform));
    const ownIds = known
      .flatMap(({ id }) => id ?? [])
      .filter((id) => !lease || !sharding || sharding.shardOf(id, lease.count) === lease.index);
    const among = inArray(spaces.platformId, ownIds);
    // Nothing follows from a space's absence from a partial list, unless the bot is another.
    if (!partial || !isSameBot) await syncAllSpaces(tx, platform, session.spaces, { isSameBot, among });
    await forgetPresence(tx, platform, among);

    const heard =
      isSameBot && shard?.heardUntil
        ? { heardUntil: shard.heardUntil, heardIn: shard.heardIn }
        : { heardUntil: backlog?.startedAt ?? new Date(), heardIn: {} };
    if (lease)
      await tx
        .update(shards)
        .set({ userId, sessionStartedAt: sql`now()`, ...heard })
        .where(isLeased(lease));
    await tx.update(bots).set({ userId, name, sessionStartedAt: sql`now()` }).where(thisBot);
    await saveState(tx, platform, lease, "online");
    return { ...heard, isFirst: heard.heardUntil !== shard?.heardUntil };
  });
}
