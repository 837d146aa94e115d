import { createAlarm } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Platform } from "../runs/platform.ts";
import type { ShardPlan } from "../runs/platform-shards.ts";
import type { Services } from "../services.ts";
import { divideShards } from "./divide-shards.ts";
import { followPlan } from "./follow-plan.ts";
import { callRoll } from "./gateway-roll.ts";
import { holdShard } from "./hold-shard.ts";
import { keepLease } from "./keep-lease.ts";
import { freeShard, type Lease, readShards, reshard, takeShards } from "./shard-rows.ts";
import { forgetStarts } from "./start-turns.ts";

const BEAT_MS = 1500;

export interface Bot {
  platform: Platform;
  token: string;
  revision: number;
}

interface Held {
  lease: Lease;
  stop: AbortController;
  /** Its connection is closed, and all that it heard is stored. */
  over: boolean;
}

/**
 * Holds this process's share of a bot's shards until `signal`, and then leaves them to the other gateways. No
 * gateway leads: each reads the same roll, and takes or gives up shards to reach its share. It never rejects.
 */
export async function runGateway(services: Services, bot: Bot, signal: AbortSignal, shutdown: AbortSignal) {
  const { db, events, log } = services;
  const platform = bot.platform.id;
  const place = keepLease(services, platform, bot.revision, shutdown);
  const held = new Map<number, Held>();
  const alarm = createAlarm();
  const report = (error: unknown) => logFailure(log, `Sharing out the ${bot.platform.label} bot`, error);
  let plan: ShardPlan | undefined;
  let hasAsked = false;
  let isNew = true;

  function start(gatewayId: string, index: number, count: number) {
    const lease = { platform, gatewayId, index, count, stillHeld: () => place.stillHeld(gatewayId) };
    const one: Held = { lease, stop: new AbortController(), over: false };
    held.set(index, one);
    const holding = { ...bot, lease, concurrency: () => plan?.concurrency ?? 1 };
    void holdShard(services, holding, AbortSignal.any([signal, one.stop.signal]), shutdown).then(() => {
      one.over = true;
      alarm.ring();
    });
  }

  async function tellOthers() {
    await events.publish(db, `bot:${platform}:shards`);
  }

  async function beat() {
    const self = await place.renew(plan?.count);
    // While it stops, it renews only so that what it has heard can still be stored.
    if (signal.aborted) return;
    const roll = await callRoll(db, platform);
    if (isNew) await (roll.length === 1 ? forgetStarts(db, platform) : tellOthers());
    isNew = false;
    for (const [index, { lease, over }] of held) {
      if (!over) continue;
      await freeShard(db, lease);
      held.delete(index);
      await tellOthers();
    }
    const ids = roll.map(({ id }) => id);
    if (!hasAsked || !ids.includes(self)) return;

    let shards = await readShards(db, platform);
    const count = roll.find(({ wantedShards }) => wantedShards)?.wantedShards ?? (shards.length || 1);
    if (count !== shards.length) return reshard(db, platform, count).then(tellOthers);
    const { take, giveUp } = divideShards(shards, ids, self);
    if (take.length > 0) {
      await takeShards(db, platform, self, take);
      shards = await readShards(db, platform);
    }

    const own = shards.filter(({ index, gatewayId }) => gatewayId === self && !giveUp.includes(index));
    for (const { lease, stop } of held.values()) {
      const isCurrent = lease.gatewayId === self && lease.count === shards.length;
      if (!isCurrent || !own.some(({ index }) => index === lease.index)) stop.abort();
    }
    for (const { index, gatewayId } of shards) {
      if (gatewayId === self && !held.has(index)) start(self, index, shards.length);
    }
  }

  const unsubscribe = events.subscribe(`bot:${platform}:shards`, alarm.ring);
  const onPlan = (answer: ShardPlan | undefined) => {
    [plan, hasAsked] = [answer ?? plan, true];
    alarm.ring();
  };
  const planning = followPlan(services, bot.platform, bot.token, onPlan, signal);
  const isDone = () => signal.aborted && [...held.values()].every(({ over }) => over);
  const untilRung = new AbortController().signal;
  while (!isDone()) {
    await beat().catch(report);
    if (!isDone()) await alarm.wait(BEAT_MS, signal.aborted ? untilRung : signal);
  }
  unsubscribe();
  await planning;
  await place.leave().catch(report);
}
