import { setTimeout as sleep } from "node:timers/promises";
import type { APIGatewayBotInfo } from "discord.js";
import type { Shard, Sharding } from "../../server/runs/platform-shards.ts";
import type { DiscordApi } from "./api.ts";

const IDENTIFY_GAP_MS = 5000;

const asking = new WeakMap<DiscordApi, Promise<APIGatewayBotInfo>>();

/** This route has a tight limit, so shards that start together share one request. */
export function readGateway(api: DiscordApi, signal: AbortSignal): Promise<APIGatewayBotInfo> {
  const shared = asking.get(api);
  // Whoever asked first may have been stopped meanwhile, which is no failure of this shard's.
  if (shared) return shared.catch(() => api.get("/gateway/bot", signal));
  const answer = api.get<APIGatewayBotInfo>("/gateway/bot", signal).finally(() => asking.delete(api));
  asking.set(api, answer);
  return answer;
}

/** https://discord.com/developers/docs/events/gateway#sharding */
export function discordSharding(
  apiFor: (token: string) => DiscordApi,
  fixedCount: number | undefined,
): Sharding {
  return {
    async plan(token, signal) {
      const { shards, session_start_limit } = await readGateway(apiFor(token), signal);
      // A proxy may leave these out.
      return { count: fixedCount ?? (shards || 1), concurrency: session_start_limit?.max_concurrency || 1 };
    },
    shardOf: (spaceId, count) =>
      spaceId && /^\d+$/.test(spaceId) ? Number((BigInt(spaceId) >> 22n) % BigInt(count)) : 0,
    startGapMs: IDENTIFY_GAP_MS,
  };
}

/** For a caller that does not shard, and so has only its own sessions to keep apart. */
export function wholeBot(): Shard {
  let freeAt = 0;
  const started = () => {
    freeAt = performance.now() + IDENTIFY_GAP_MS;
  };
  return {
    index: 0,
    count: 1,
    waitToStart: (signal) =>
      sleep(Math.max(freeAt - performance.now(), 0), undefined, { signal }).then(started),
    started,
    outgrown() {},
  };
}
