import { BlockList, isIP } from "node:net";

/** Tells the application who is asking. Only our own server sets it. */
export const CLIENT_HEADER = "x-troupe-client";

const nearby = new BlockList();
nearby.addSubnet("127.0.0.0", 8);
nearby.addSubnet("10.0.0.0", 8);
nearby.addSubnet("172.16.0.0", 12);
nearby.addSubnet("192.168.0.0", 16);
nearby.addAddress("::1", "ipv6");
nearby.addSubnet("fc00::", 7, "ipv6");

interface Connection {
  peer: string;
  forwardedFor?: string;
  behindProxy: boolean;
}

/**
 * Anyone can send X-Forwarded-For. Only its last entry comes from the proxy, and only a nearby peer of an
 * installation that declares a proxy can be that proxy.
 */
export function clientAddress({ peer, forwardedFor, behindProxy }: Connection): string {
  const direct = bareAddress(peer);
  if (!behindProxy || !nearby.check(direct, isIP(direct) === 6 ? "ipv6" : "ipv4")) return direct;
  const forwarded = bareAddress(forwardedFor?.split(",").at(-1)?.trim() ?? "");
  return isIP(forwarded) ? forwarded : direct;
}

/** Drops the port that some proxies add, and the IPv6 wrapping of an IPv4 address. */
function bareAddress(address: string): string {
  return address
    .replace(/^\[(.*)\](:\d+)?$/, "$1")
    .replace(/^([\d.]+):\d+$/, "$1")
    .replace(/^::ffff:(?=\d+\.)/i, "");
}
