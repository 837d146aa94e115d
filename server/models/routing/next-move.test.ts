import { expect, test } from "vitest";
import { ModelError } from "../model-error.ts";
import { createKeyRests } from "./key-rests.ts";
import { nextMove } from "./next-move.ts";

const failure = (kind, retryAfterMs = undefined) => new ModelError(kind, "No.", retryAfterMs);

test.each([
  ["server_error", undefined, {}, { type: "retry", waitMs: 250 }],
  ["cut_stream", undefined, { retries: 1 }, { type: "retry", waitMs: 1000 }],
  ["server_error", undefined, { retries: 2, keysLeft: 1 }, { type: "leave" }],
  ["rate_limit", 4000, {}, { type: "retry", waitMs: 4000 }],
  ["rate_limit", 6000, {}, { type: "leave" }],
  ["rate_limit", 4000, { keysLeft: 1 }, { type: "rotate" }],
  ["quota", undefined, { keysLeft: 1 }, { type: "rotate" }],
  ["quota", undefined, {}, { type: "leave" }],
  ["rejected", undefined, { keysLeft: 1 }, { type: "leave" }],
  ["timeout", undefined, {}, { type: "leave" }],
  ["context_too_long", undefined, {}, { type: "shrink", share: 0.75 }],
  ["context_too_long", undefined, { shrinks: 4 }, { type: "leave" }],
])("%s, to wait %s ms, after %o", (kind, wait, tries, move) => {
  const patience = { retries: 2, waitMs: 5000, canShrink: true };
  expect(
    nextMove(failure(kind, wait), { retries: 0, shrinks: 0, keysLeft: 0, ...tries }, patience, 0),
  ).toEqual(move);
});

test("a refused key goes last, and a limited one rests for as long as it was told", () => {
  let now = 0;
  const rests = createKeyRests(() => now);
  const model = { id: "m", provider: { baseUrl: null, apiKey: "a" }, spareKeys: ["b", "c"] };
  const order = () => rests.inOrder(model).map(({ key, waitMs }) => `${key} ${waitMs}`);
  rests.record(model, "a", failure("bad_key"));
  rests.record(model, "b", failure("rate_limit", 30_000));
  now = 10_000;
  expect(order()).toEqual(["c 0", "b 20000", "a 0"]);
  expect(rests.inOrder({ ...model, id: "other" })[0].key).toBe("a");
  now = 11 * 60_000;
  expect(order()).toEqual(["a 0", "b 0", "c 0"]);
});
