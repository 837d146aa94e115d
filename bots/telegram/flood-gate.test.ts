import { expect, test } from "vitest";
import { createFloodGate } from "./flood-gate.ts";

test("a group gets 20 turns a minute and all chats 30 a second, and a hold is one chat's alone", async () => {
  let now = 1_000_000;
  const gate = createFloodGate(() => now);
  const turns = (count, chatOf) => Array.from({ length: count }, (_, at) => gate.tryTurn(chatOf(at)));

  expect(turns(21, () => -1)).toEqual([...Array(20).fill(0), 60_000]);
  expect(turns(11, (at) => at + 1)).toEqual([...Array(10).fill(0), 1000]);
  now += 1000;
  await expect(gate.takeTurn(-1, new AbortController().signal)).rejects.toMatchObject({
    retryAfterMs: 59_000,
  });
  expect(turns(21, () => 99).at(-1)).toBe(20_000);

  gate.hold(-2, 90_000);
  now += 70_000;
  expect([gate.tryTurn(-1), gate.tryTurn(-2)]).toEqual([0, 20_000]);
});

test("what can be left out never takes the second half of a group's turns", async () => {
  const gate = createFloodGate(() => 0);
  const take = (optional) =>
    gate.takeTurn(-1, new AbortController().signal, optional).then(
      () => true,
      () => false,
    );
  const taken = async (optional) =>
    (await Promise.all(Array.from({ length: 30 }, () => take(optional)))).filter(Boolean);
  expect(await taken(true)).toHaveLength(10);
  expect(await taken(false)).toHaveLength(10);
});
