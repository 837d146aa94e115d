interface ShardState {
  index: number;
  gatewayId: string | null;
  state: "connecting" | "online" | "failed";
}

/**
 * Which shards one gateway should take and give up. `gatewayIds` has the longest-serving first. Those get the
 * remainder, so a newcomer never makes a shard move between two others.
 */
export function divideShards(
  shards: ShardState[],
  gatewayIds: string[],
  self: string,
): { take: number[]; giveUp: number[] } {
  const remainder = shards.length % gatewayIds.length;
  const share = Math.floor(shards.length / gatewayIds.length) + Number(gatewayIds.indexOf(self) < remainder);
  const own = shards.filter(({ gatewayId }) => gatewayId === self);
  const free = shards.filter(({ gatewayId }) => gatewayId === null);
  const indexes = (some: ShardState[]) => some.map(({ index }) => index);
  if (own.length <= share) return { take: indexes(free.slice(0, share - own.length)), giveUp: [] };

  const unconnected = own.filter(({ state }) => state !== "online").slice(share - own.length);
  // Sessions start one at a time, so a working shard is let go only when no other is waiting for its start.
  const isCalm = free.length === 0 && shards.every(({ state }) => state !== "connecting");
  return { take: [], giveUp: indexes(unconnected.length === 0 && isCalm ? own.slice(-1) : unconnected) };
}
