import { and, asc, eq, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { bots, gateways, type shards } from "../../db/schema/index.ts";
import { IS_ALIVE, LEASE_MS } from "./gateway-roll.ts";
import { readShards } from "./shard-rows.ts";

const NO_GATEWAY =
  "No running gateway has this bot's token, so nobody is listening. Start a Troupe process with the role “gateway”.";

type State = (typeof shards.$inferSelect)["state"];

/** How a bot that has a token is doing, over all its shards. A dead process cannot report itself, so this is worked out. */
export async function botStatus(db: Queryable, platform: string) {
  const [bot] = await db
    .select({
      revision: bots.revision,
      justChanged: sql<boolean>`${bots.changedAt} > now() - make_interval(secs => ${LEASE_MS / 1000})`,
    })
    .from(bots)
    .where(eq(bots.platform, platform));
  // One that has yet to notice a new token says nothing about it.
  const roll = await db
    .select({ id: gateways.id, host: gateways.host, pid: gateways.pid })
    .from(gateways)
    .where(and(eq(gateways.platform, platform), eq(gateways.revision, bot?.revision ?? 0), IS_ALIVE))
    .orderBy(asc(gateways.seq));
  const stored = await readShards(db, platform);

  const all = stored.map((shard) =>
    roll.some(({ id }) => id === shard.gatewayId)
      ? shard
      : { ...shard, gatewayId: null, state: "connecting" as State, problem: null },
  );
  const problem =
    roll.length === 0 && !bot?.justChanged ? NO_GATEWAY : all.find((one) => one.problem)?.problem;
  const isOnline = all.length > 0 && all.every(({ state }) => state === "online");
  const state: State = problem ? "failed" : isOnline ? "online" : "connecting";
  return { state, problem: problem ?? null, shards: all, gateways: roll };
}
