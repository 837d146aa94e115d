import { isIP } from "node:net";
import ipaddr from "ipaddr.js";

const GLOBAL_UNICAST = ipaddr.IPv6.parseCIDR("2000::/3");
const NAT64 = ipaddr.IPv6.parseCIDR("64:ff9b::/96");

// Azure's host agent answers its machines at this address, which lies in no reserved range.
const AZURE_HOST = "168.63.129.16";

/** The address that a connection would reach: IPv4 where IPv6 only wraps it. Null for anything but a plain address. */
export function reachedAddress(text: string) {
  if (isIP(text) === 0 || text.includes("%")) return null;
  // The URL parser rewrites a dotted tail in hexadecimal. ipaddr.js would take `::1.2.3.4` for a mapped address.
  const address = ipaddr.parse(isIP(text) === 6 ? new URL(`http://[${text}]`).hostname.slice(1, -1) : text);
  const wraps = address instanceof ipaddr.IPv6 && (address.isIPv4MappedAddress() || address.match(NAT64));
  return wraps ? ipaddr.fromByteArray(address.toByteArray().slice(12)) : address;
}

/** Whether anyone on the internet could reach it. Tunnels such as 6to4 and Teredo can end anywhere, so they are not. */
export function isPublicAddress(text: string) {
  const address = reachedAddress(text);
  if (address?.range() !== "unicast") return false;
  return address instanceof ipaddr.IPv6 ? address.match(GLOBAL_UNICAST) : address.toString() !== AZURE_HOST;
}
