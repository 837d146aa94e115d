import { expect, test } from "vitest";
import { trackBatches } from "./batches.ts";

function track(outcomes) {
  const [read, givenUp] = [[], []];
  const take = trackBatches(
    async ({ update_id }) => {
      read.push(update_id);
      return outcomes[update_id];
    },
    ({ update_id }) => givenUp.push(update_id),
  );
  return { read, givenUp, take: (...ids) => take(ids.map((update_id) => ({ update_id }))) };
}

test("nothing is acknowledged past an update that is not stored, for as long as nothing else can be", async () => {
  const outcomes = { 1: "stored", 2: "failed", 3: "ignored", 4: "failed" };
  const { take, read, givenUp } = track(outcomes);
  expect(await take(1, 2, 3, 4)).toBe(2);
  for (let round = 0; round < 5; round++) expect(await take(2, 3, 4)).toBe(2);
  Object.assign(outcomes, { 2: "stored", 4: "stored" });
  expect(await take(2, 3, 4)).toBe(5);
  expect(read.filter((id) => id === 3)).toHaveLength(1);
  expect(givenUp).toEqual([]);
  expect(await take()).toBeUndefined();
});

test("one that keeps failing while others are stored does not hold up the bot for ever", async () => {
  const { take, read, givenUp } = track({ 1: "failed", 2: "stored" });
  expect([await take(1, 2), await take(1, 2), await take(1, 2)]).toEqual([1, 1, 3]);
  expect(read).toEqual([1, 2, 1, 1]);
  expect(givenUp).toEqual([1]);
});
