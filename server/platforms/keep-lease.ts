import type { Services } from "../services.ts";
import { extendAllLeases, joinRoll, LEASE_MS, leaveRoll, renewLease } from "./gateway-roll.ts";

/** After so long without a renewal, the others may have been kept from theirs too. */
const STALL_MS = 4000;

/** A gateway's place on the roll. It joins at the first renewal, and again if it was struck off. */
export function keepLease(
  { db, events }: Services,
  platform: string,
  revision: number,
  shutdown: AbortSignal,
) {
  let id: string | undefined;
  let renewedAt = -Infinity;
  let next = Promise.withResolvers<void>();
  const wake = () => next.resolve();
  const isFresh = () => performance.now() - renewedAt < LEASE_MS;
  shutdown.addEventListener("abort", wake);

  return {
    /** Resolves with the gateway's id, which is a new one if the lease had been lost. */
    async renew(wantedShards: number | undefined) {
      const askedAt = performance.now();
      if (id && !(await renewLease(db, id, wantedShards))) id = undefined;
      if (id && performance.now() - renewedAt > STALL_MS) await extendAllLeases(db, platform);
      const current = id ?? (await joinRoll(db, platform, revision, wantedShards));
      [id, renewedAt] = [current, askedAt];
      wake();
      next = Promise.withResolvers();
      return current;
    },
    async stillHeld(gatewayId: string) {
      while (id === gatewayId && !isFresh() && !shutdown.aborted) await next.promise;
      return id === gatewayId && isFresh();
    },
    async leave() {
      shutdown.removeEventListener("abort", wake);
      if (!id) return;
      await leaveRoll(db, id);
      await events.publish(db, `bot:${platform}:shards`);
    },
  };
}
