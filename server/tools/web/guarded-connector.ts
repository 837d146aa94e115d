import type { LookupAddress } from "node:dns";
import { isIP, type LookupFunction } from "node:net";
import { networkInterfaces } from "node:os";
import { buildConnector } from "undici";
import { TroupeError } from "../../errors.ts";
import { mayConnect, portOf } from "./allowance.ts";

export type Resolver = (host: string) => Promise<LookupAddress[]>;

/** Opens connections only to addresses that it has checked. A name is resolved once, so it cannot change in between. */
export function guardedConnector(allowed: readonly string[], resolve: Resolver): buildConnector.connector {
  return (target, done) => {
    const host = target.hostname;
    const permitted = (address: string) =>
      mayConnect({ host, address, port: portOf(target) }, allowed, ownAddresses());
    // Node does not look up a literal address.
    if (isIP(host) !== 0 && !permitted(host)) return queueMicrotask(() => done(refusal(host), null));

    const lookup: LookupFunction = async (_host, { all }, answer) => {
      const found = await resolve(host).catch(() => []);
      const usable = found.filter(({ address }) => permitted(address));
      const [first] = usable;
      if (!first) answer(refusal(host), []);
      else if (all) answer(null, usable);
      else answer(null, first.address, first.family);
    };
    buildConnector({ lookup, maxCachedSessions: 0 })(target, done);
  };
}

// The same for a name that does not exist, so that nobody can map a private network by its names.
const refusal = (host: string) =>
  new TroupeError(
    "forbidden",
    `${host} is not a public address, so Troupe did not connect to it. Check its spelling. The owner can allow a private address on the Tools page, under Advanced.`,
  );

function ownAddresses() {
  try {
    return Object.values(networkInterfaces()).flatMap((list = []) => list.map(({ address }) => address));
  } catch {
    // Some containers forbid listing them.
    return [];
  }
}
