import { isIP } from "node:net";
import ipaddr from "ipaddr.js";
import { isPublicAddress, reachedAddress } from "./public-address.ts";

/** An exception to the rule that only public addresses are fetched. Without a port it covers all of them. */
type Allowance = { port?: number } & ({ host: string } | { range: ReturnType<typeof ipaddr.parseCIDR> });

export interface Destination {
  /** As the URL has it, without brackets. */
  host: string;
  /** What the host resolved to. */
  address: string;
  port: number;
}

const WITH_PORT = /^(?:\[(.+)\]|([^:]+))(?::(\d{1,5}))?$/;
// A last label that is a number would make it an IPv4 address in another notation.
const HOST_NAME = /^([a-z\d_-]+\.)*(?!\d+$|0x[\da-f]*$)[a-z\d_-]+$/;

/** Reads `wiki.lan`, `wiki.lan:8080`, `10.0.0.0/8:443`, `fd00::/8` or `[::1]:3000`. */
export function parseAllowance(entry: string): Allowance | null {
  const text = entry.trim().toLowerCase();
  const [, bracketed, plain, digits] = WITH_PORT.exec(text) ?? [];
  const target = bracketed ?? plain ?? text;
  const port = digits === undefined ? undefined : Number(digits);
  if (port !== undefined && (port < 1 || port > 65_535)) return null;
  if (HOST_NAME.test(target)) return { host: target, port };

  const [base = "", bits] = target.split("/");
  if (isIP(base) === 0) return null;
  if (bits !== undefined)
    return ipaddr.isValidCIDR(target) ? { range: ipaddr.parseCIDR(target), port } : null;
  const address = reachedAddress(base);
  return address && { range: [address, address.kind() === "ipv4" ? 32 : 128], port };
}

export const portOf = ({ port, protocol }: Pick<URL, "port" | "protocol">) =>
  Number(port) || (protocol === "https:" ? 443 : 80);

/** The entry that allows exactly this URL's host and port, for an address that the owner configured. */
export const allowanceFor = (url: URL) => `${url.hostname.replace(/\.$/, "")}:${portOf(url)}`;

/** `own` lists this machine's addresses. A public one among them leads past the machine's firewall. */
export function mayConnect(to: Destination, allowed: readonly string[], own: readonly string[] = []) {
  const address = reachedAddress(to.address);
  if (!address) return false;
  const isOwn = own.some((mine) => reachedAddress(mine)?.toString() === address.toString());
  if (isPublicAddress(to.address) && !isOwn) return true;

  return allowed.map(parseAllowance).some((allowance) => {
    if (!allowance || (allowance.port ?? to.port) !== to.port) return false;
    if ("host" in allowance) return allowance.host === to.host.replace(/\.$/, "");
    return allowance.range[0].kind() === address.kind() && address.match(allowance.range);
  });
}
