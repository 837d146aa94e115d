import { isOutage } from "../../db/is-outage.ts";
import { pause } from "../alarm.ts";
import { logFailure } from "../log-failure.ts";
import type { Backlog } from "../runs/inbox.ts";
import { PlatformError } from "../runs/platform.ts";
import type { Services } from "../services.ts";
import type { EventOrder } from "./event-order.ts";
import { admitMissed, findMissed, type Gap, type Missed } from "./missed-messages.ts";

/** Together at most 15 channels a second, which leaves most of a bot's requests to its replies. */
const READERS = 3;
const READ_MS = 200;
/** The channel's new messages wait during these. After the last they go ahead, and the gap is tried again later. */
const PAUSES_MS = [250, 500, 1000, 2000, 4000];
const LATER_MS = 30_000;
const MOST_ROUNDS = 20;

interface Look {
  gap: Gap;
  backlog: Backlog;
  round: number;
  notBefore: number;
  /** Undefined inside if the platform or the database kept failing. */
  reading?: Promise<Missed[] | undefined>;
}

/**
 * Closes gaps in channels, a few at a time and the freshest first. A channel in which something happens meanwhile
 * goes ahead of the rest, and its gap ahead of that event.
 */
export function catchUp(
  services: Services,
  platform: string,
  order: EventOrder,
  stop: AbortSignal,
  shutdown: AbortSignal,
) {
  const { log } = services;
  /** Every channel that has a gap. */
  const open = new Map<string, Look>();
  /** Those whose messages are not being stored yet. */
  const waiting = new Set<Look>();
  let readers = 0;
  let allRead: Promise<unknown> = Promise.resolve();

  async function read({ gap, backlog }: Look) {
    for (let failures = 0; !stop.aborted; ) {
      try {
        return await findMissed(services, platform, backlog, gap, stop);
      } catch (error) {
        if (stop.aborted) break;
        const isRefusal = error instanceof PlatformError;
        // The channel is gone or closed to the bot, and asking again would only count against it.
        if (isRefusal && !error.retryable) return [];
        const waitMs = PAUSES_MS[failures];
        if (!isRefusal) logFailure(log, "Looking for missed messages", error);
        else if (!waitMs) log.warn(`Missed messages could not be fetched yet. ${error.message}`);
        if (!waitMs) break;
        if (isRefusal || !isOutage(error)) failures++;
        await pause(Math.min((isRefusal && error.retryAfterMs) || waitMs, LATER_MS), stop);
      }
    }
    return undefined;
  }

  async function admitAll(look: Look) {
    look.reading ??= read(look);
    const missed = await look.reading;
    let isWhole = missed !== undefined;
    for (const one of missed ?? []) {
      if (stop.aborted) return false;
      const stored = await order.persist(() => admitMissed(services, platform, one, shutdown));
      isWhole &&= stored;
    }
    return isWhole;
  }

  /** Within the channel's lane. Being cut short leaves the gap to the next session. */
  async function close(look: Look) {
    const { channelId } = look.gap;
    if (!waiting.delete(look)) return;
    const isWhole = await admitAll(look);
    if (stop.aborted && !isWhole) return;
    open.delete(channelId);
    if (!isWhole && look.round < MOST_ROUNDS) add(look.gap, look.backlog, look.round + 1);
  }

  async function keepReading() {
    readers++;
    while (!stop.aborted) {
      const unread = () => waiting.values().filter(({ reading }) => !reading);
      const look = unread().find(({ notBefore }) => notBefore <= Date.now());
      if (!look && unread().next().done) break;
      const rested = pause(READ_MS, stop);
      if (look) {
        // Outside the lane, where a slow answer would hold up whatever has to wait for all lanes.
        look.reading = read(look);
        await look.reading;
        await order.queue(look.gap.channelId, () => close(look).then(() => true), look.gap.spaceId);
      }
      await rested;
    }
    readers--;
  }

  /** Every round but the first waits a while. */
  function add(gap: Gap, backlog: Backlog, round = 0) {
    const earlier = open.get(gap.channelId);
    if (earlier) waiting.delete(earlier);
    const from = earlier ? { since: earlier.gap.since, afterId: earlier.gap.afterId } : {};
    const look = { gap: { ...gap, ...from }, backlog, round, notBefore: round && Date.now() + LATER_MS };
    open.set(gap.channelId, look);
    waiting.add(look);
    if (readers < READERS) allRead = Promise.all([allRead, keepReading()]).then(() => {});
  }

  return {
    add,
    /** Within the channel's lane, before another event. False if that event would still overtake the gap's messages. */
    async close(channelId: string) {
      const look = open.get(channelId);
      if (look?.round === 0) await close(look);
      return !(stop.aborted && open.has(channelId));
    },
    forget(channelId: string) {
      const look = open.get(channelId);
      if (look && waiting.delete(look)) open.delete(channelId);
    },
    hasGap: (channelId: string) => open.has(channelId),
    isDone: () => open.size === 0,
    allRead: () => allRead,
  };
}
