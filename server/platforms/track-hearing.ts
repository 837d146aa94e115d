import { type HeardInChannels, shards } from "../../db/schema/index.ts";
import { logFailure } from "../log-failure.ts";
import type { Backlog, IncomingMessage, StirredChannel, Stored } from "../runs/inbox.ts";
import type { Services } from "../services.ts";
import { catchUp } from "./catch-up.ts";
import type { EventOrder } from "./event-order.ts";
import { recentDirectChannels } from "./missed-messages.ts";
import { isLeased, type Lease } from "./shard-rows.ts";

/** For events that the platform sends late, and for the difference between its clock and ours. */
const MARGIN_MS = 60_000;
/** For this long, a direct message in a channel that was not looked into may have missed ones before it. */
const WARY_MS = 60 * 60_000;

interface Heard {
  heardUntil: Date;
  heardIn: HeardInChannels;
  /** The bot was never connected before, so nothing was missed. */
  isFirst: boolean;
}

/**
 * Keeps the moment up to which a shard has dealt with every message, and at a new session looks for what came
 * after it. The moment moves only when nothing before it is unstored, so a crash leaves no hole behind it.
 */
export function trackHearing(services: Services, order: EventOrder, lease: Lease, shutdown: AbortSignal) {
  const { db, log, platforms } = services;
  const { platform } = lease;
  const closing = new AbortController();
  const gaps = catchUp(services, platform, order, AbortSignal.any([closing.signal, shutdown]), shutdown);
  const newest = new Map<string, HeardInChannels[string]>();
  const directSeen = new Set<string>();
  let session: { backlog: Backlog; since: Date; isFirst: boolean; heardUntil: Date } | undefined;

  function lookInto(channels: StirredChannel[]) {
    if (!session || session.isFirst) return;
    const { since, backlog } = session;
    for (const { newestId, ...channel } of channels.toSorted(
      (a, b) => Number(b.newestAt) - Number(a.newestAt),
    )) {
      const afterId = newest.get(channel.channelId)?.id;
      if (!channel.spaceId) directSeen.add(channel.channelId);
      else if (channel.newestAt <= since || newestId === afterId) continue;
      gaps.add({ ...channel, since, afterId }, backlog);
    }
  }

  async function save() {
    if (!session) return;
    const { heardUntil } = session;
    for (const [channelId, { at }] of newest) if (at < heardUntil.getTime()) newest.delete(channelId);
    await db
      .update(shards)
      .set({ heardUntil, heardIn: Object.fromEntries(newest) })
      .where(isLeased(lease));
  }

  return {
    lookInto,
    async begin(backlog: Backlog | undefined, storing: () => Promise<Heard | undefined>) {
      session = undefined;
      directSeen.clear();
      const heard = await storing();
      if (!heard || !backlog) return;
      const { heardUntil, heardIn, isFirst } = heard;
      const hearsDirect =
        (platforms.get(platform).platform.sharding?.shardOf(null, lease.count) ?? 0) === lease.index;
      const direct = hearsDirect && !isFirst ? await recentDirectChannels(db, platform) : [];
      for (const [channelId, last] of Object.entries(heardIn))
        if (!newest.has(channelId)) newest.set(channelId, last);
      session = { backlog, since: heardUntil, isFirst, heardUntil };
      lookInto([...backlog.channels, ...direct]);
    },
    /** Within a channel's lane, before anything else is stored there. */
    closeGap: gaps.close,
    /** Within its channel's lane. */
    async take(message: IncomingMessage, store: () => Stored) {
      const { id, spaceId, channelId, thread, sentAt } = message;
      const channel = { spaceId, channelId, parentId: thread?.parentId, newestAt: sentAt };
      const isWary = session && Date.now() - session.backlog.startedAt.getTime() < WARY_MS;
      if (!spaceId && isWary && !directSeen.has(channelId)) lookInto([channel]);
      // It would overtake those in the gap, so the next session fetches it with them.
      if (!(await gaps.close(channelId))) return false;

      const stored = await store();
      if (stored && session && !gaps.hasGap(channelId)) newest.set(channelId, { id, at: sentAt.getTime() });
      if (!stored && session) {
        const gap = { ...channel, since: session.heardUntil, afterId: newest.get(channelId)?.id };
        gaps.add(gap, session.backlog, 1);
      }
      return stored;
    },
    forget: gaps.forget,
    async upToDate(at: Date) {
      await order.drained();
      await gaps.allRead();
      if (!session || !gaps.isDone() || closing.signal.aborted) return;
      session.heardUntil = new Date(Math.max(session.heardUntil.getTime(), at.getTime() - MARGIN_MS));
      await order.inLane("heard", save);
    },
    async close() {
      closing.abort();
      await gaps.allRead();
      await order.drained();
      await save().catch((error) => logFailure(log, "Noting how far the bot has heard", error));
    },
  };
}
