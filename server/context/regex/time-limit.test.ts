import { expect, test } from "vitest";
import { eachInTime } from "./time-limit.ts";

test("an item that only waited for the machine is tried again, and one that works or throws is given up", () => {
  const done: string[] = [];
  const givenUp: string[] = [];
  eachInTime(
    ["waits", "spins", "throws", "plain"],
    (item) => {
      if (item === "waits") Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 80);
      if (item === "spins") for (;;);
      if (item === "throws") throw new RangeError();
      done.push(item);
    },
    (item) => givenUp.push(item),
  );
  expect([...new Set(done)]).toEqual(["waits", "plain"]);
  expect(givenUp).toEqual(["spins", "throws"]);
});
