import { expect, test } from "vitest";
import { runJavascript, SCRIPT_LIMITS } from "./run-javascript.ts";
import { createSlots } from "./slots.ts";

const never = new AbortController().signal;
const run = (code: string, seconds = 60) =>
  runJavascript(code, never, { ...SCRIPT_LIMITS, seconds, memoryMb: 32 });

test.concurrent.for([
  ["console.log('a', { b: 2n }, new Set([1])); await Promise.resolve(6 * 7)", 'a {"b":"2"} [1]\n42'],
  ["const a = 2; return a ** 10 // early", "1024"],
  ["console.log(1); null.x", /^1\nUncaught TypeError/],
  ["let let", /^Uncaught SyntaxError/],
  ["await new Promise(() => {})", /never happens/],
  ["(function f() { f() })()", /^Uncaught .*stack/],
  [
    `const host = console.log.constructor("return [typeof process, typeof require, typeof fetch, typeof std]")();
    [...host, await import("node:fs").then(() => "loaded", () => "refused")].join()`,
    "undefined,undefined,undefined,undefined,refused",
  ],
] as const)("a script gives its output: %s", async ([code, output]) => {
  expect(await run(code)).toEqual({
    output: typeof output === "string" ? output : expect.stringMatching(output),
  });
});

test.concurrent.for([
  ["time", "/(a+)+$/.test('a'.repeat(60) + '!')"],
  ["memory", "const all = []; for (;;) try { all.push(new Uint8Array(1e6).fill(1)) } catch {}"],
  ["memory", "const all = []; for (;;) all.push({ text: 'x'.repeat(1000) + all.length })"],
  ["output", "for (;;) try { console.log('x'.repeat(999)) } catch {}"],
] as const)("a script is stopped by %s: %s", async ([stoppedBy, code]) => {
  const outcome = await run(code, stoppedBy === "time" ? 0.2 : 60);
  expect(outcome.stoppedBy).toBe(stoppedBy);
  expect(outcome.output.length).toBeLessThanOrEqual(SCRIPT_LIMITS.maxOutput);
});

test("an abort ends a script", async () => {
  const limits = { ...SCRIPT_LIMITS, seconds: 600 };
  await expect(runJavascript("for (;;);", AbortSignal.timeout(200), limits)).rejects.toThrow("timeout");
});

test("jobs wait their turn, can leave the line, and are refused when it is full", async () => {
  const inSlot = createSlots(1, 2);
  const first = Promise.withResolvers<void>();
  const leaving = new AbortController();
  const ran: string[] = [];
  const jobs = Promise.allSettled([
    inSlot(never, () => first.promise.then(() => ran.push("first"))),
    inSlot(leaving.signal, async () => ran.push("left")),
    inSlot(never, async () => ran.push("third")),
  ]);
  await expect(inSlot(never, async () => ran.push("fourth"))).rejects.toThrow("busy");
  leaving.abort();
  first.resolve();
  await jobs;
  await inSlot(never, async () => ran.push("later"));
  expect(ran).toEqual(["first", "third", "later"]);
});
