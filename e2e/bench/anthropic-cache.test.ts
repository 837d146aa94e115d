import { expect, test } from "vitest";
import { anthropicCache, billedTokens } from "./anthropic-cache.ts";

const MINUTE = 60_000;
const LONG = "x".repeat(2000);
const mark = { anthropic: { cacheControl: { type: "ephemeral" } } };
const newCache = () => anthropicCache((text) => text.length);

/** A text that ends in "!" is a breakpoint. */
function request(...texts) {
  const content = texts.map((text) => ({
    type: "text",
    text: text.replace(/!$/, ""),
    providerOptions: text.endsWith("!") ? mark : undefined,
  }));
  return { instructions: [], messages: [{ role: "user", content }] };
}

test("writes up to the last breakpoint, and reads that the next time", () => {
  const send = newCache();
  expect(send(request(`${LONG}!`, "abc"), 0)).toEqual({ total: 2003, read: 0, written: 2000 });
  expect(send(request(LONG, "abc!", "d"), 1)).toEqual({ total: 2004, read: 2000, written: 3 });
});

test("misses after any change to the prefix", () => {
  const send = newCache();
  send(request("a", `${LONG}!`), 0);
  expect(send(request("b", `${LONG}!`), 1).read).toBe(0);
});

test("finds an entry only where a block ends", () => {
  const send = newCache();
  send(request(`${LONG}!`), 0);
  expect(send(request(`${LONG}more!`), 1).read).toBe(0);
});

test.each([
  [1023, 0],
  [1024, 1024],
])("a prefix of %i tokens reads %i", (length, read) => {
  const send = newCache();
  send(request(`${"x".repeat(length)}!`), 0);
  expect(send(request(`${"x".repeat(length)}!`), 1).read).toBe(read);
});

test.each([
  [18, 2000],
  [19, 0],
])("with %i blocks between the entry and the breakpoint it reads %i", (between, read) => {
  const send = newCache();
  send(request(`${LONG}!`), 0);
  expect(send(request(LONG, ...Array(between).fill("a"), "b!"), 1).read).toBe(read);
});

test("an entry lives five minutes from its last use", () => {
  const send = newCache();
  const reads = [0, 4, 8, 13].map((minute) => send(request(`${LONG}!`), minute * MINUTE).read);
  expect(reads).toEqual([0, 2000, 2000, 0]);
});

test("refuses a fifth breakpoint", () => {
  expect(() => newCache()(request("a!", "b!", "c!", "d!", "e!"), 0)).toThrow("allows 4 breakpoints");
});

test("bills reads at a tenth and writes at a quarter more", () => {
  expect(billedTokens({ total: 1300, read: 1000, written: 200 })).toBe(100 + 100 + 250);
});
