import { expect, test } from "vitest";
import { allowanceFor, mayConnect, parseAllowance } from "./allowance.ts";
import { isPublicAddress } from "./public-address.ts";

// Nothing here connects: addresses are judged as text.
const list = (text: string) => text.trim().split(/\s+/);

test("only addresses that anyone could reach are public", () => {
  const closed = list(`0.0.0.0 0.1.2.3 127.0.0.1 127.255.0.9 10.1.2.3 172.16.0.1 172.31.255.255 192.168.1.1
    169.254.169.254 100.64.0.1 100.100.100.200 192.0.0.192 192.0.2.1 198.18.0.1 224.0.0.1 240.0.0.1
    255.255.255.255 168.63.129.16 :: ::1 fe80::1 fe80::1%eth0 fd00:ec2::254 fec0::1 ff02::1 100::1 2001:db8::1
    ::ffff:127.0.0.1 ::ffff:a9fe:a9fe ::ffff:0:7f00:1 ::127.0.0.1 ::8.8.8.8 64:ff9b::a00:1 64:ff9b::127.0.0.1
    64:ff9b:1::808:808 2002:7f00:1:: 2002:808:808:: 2001:0:4136:e378:8000:63bf:3fff:fdd2 4000::1
    localhost 0x7f.1 2130706433 010.0.0.1 8.8.8`);
  const open = list("8.8.8.8 172.32.0.1 100.128.0.1 2606:4700::1111 ::ffff:8.8.8.8 64:ff9b::808:808");
  expect(closed.filter(isPublicAddress)).toEqual([]);
  expect(open.filter(isPublicAddress)).toEqual(open);
});

test.each([
  ["wiki.lan", "wiki.lan", "10.0.0.5", 81, true],
  ["Wiki.lan:81", "wiki.lan.", "10.0.0.5", 81, true],
  ["wiki.lan:81", "wiki.lan", "10.0.0.5", 82, false],
  ["wiki.lan", "evil.wiki.lan", "10.0.0.5", 80, false],
  ["10.0.0.0/8", "any.example", "10.9.9.9", 22, true],
  ["10.0.0.0/8:443", "any.example", "::ffff:10.9.9.9", 443, true],
  ["10.0.0.0/8:443", "any.example", "10.9.9.9", 80, false],
  ["10.0.0.5", "10.0.0.6", "10.0.0.6", 80, false],
  ["fd00::/8", "nas", "fd12::1", 80, true],
  ["[fd00::/8]:80", "nas", "10.0.0.1", 80, false],
  ["[::1]:3000", "::1", "::1", 3000, true],
  ["::1", "::1", "::1", 3000, true],
])("%s, for %s at %s port %i: %s", (entry, host, address, port, expected) => {
  expect(mayConnect({ host, address, port }, [entry])).toBe(expected);
});

test("the machine's own public address needs an allowance too", () => {
  const to = { host: "me.example", address: "8.8.8.8", port: 5432 };
  expect(mayConnect(to, [])).toBe(true);
  expect(mayConnect(to, [], ["8.8.8.8"])).toBe(false);
  expect(mayConnect(to, ["me.example"], ["8.8.8.8"])).toBe(true);
});

test("what is neither a host nor a range is not understood", () => {
  const bad = list(
    "* *.lan http://wiki.lan wiki.lan/page a:0 a:70000 10.0.0.0/33 10.0.0/8 10.1 2130706433 0x7f",
  );
  expect([...bad, ""].filter(parseAllowance)).toEqual([]);
  expect(allowanceFor(new URL("https://[::1]/mcp"))).toBe("[::1]:443");
});
