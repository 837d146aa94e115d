import { expect, test } from "vitest";
import { clientAddress } from "./client-address.ts";

test.each([
  ["without a declared proxy", "127.0.0.1", "203.0.113.9", false, "127.0.0.1"],
  ["from a public peer", "198.51.100.1", "203.0.113.9", true, "198.51.100.1"],
  ["from the proxy", "::ffff:10.0.0.2", "192.0.2.1, 203.0.113.9", true, "203.0.113.9"],
  ["with a port", "::1", "203.0.113.9:5000", true, "203.0.113.9"],
  ["over IPv6", "fd00::2", "[2001:db8::1]:5000", true, "2001:db8::1"],
  ["that is no address", "172.17.0.1", "unknown", true, "172.17.0.1"],
  ["that is absent", "::ffff:127.0.0.1", undefined, true, "127.0.0.1"],
])("X-Forwarded-For %s", (_case, peer, forwardedFor, behindProxy, client) => {
  expect(clientAddress({ peer, forwardedFor, behindProxy })).toBe(client);
});
