import { expect, onTestFinished, test } from "vitest";
import { startFakeTelegram } from "../../e2e/fakes/telegram/index.ts";
import { openTestDatabase } from "../../e2e/support/test-database.ts";
import { sharedCounters } from "../../server/platforms/shared-counters.ts";
import { createLink } from "./link.ts";

test("processes keep to the flood limits together, and know the newest message that any has seen", async () => {
  const [database, telegram] = await Promise.all([openTestDatabase(), startFakeTelegram()]);
  onTestFinished(async () => void (await Promise.all([database.close(), telegram.close()])));
  const link = () => createLink(telegram.token, telegram.apiUrl, sharedCounters(database.db, "telegram"));
  const [poller, worker] = [link(), link()];
  const { signal } = new AbortController();

  for (let turn = 0; turn < 10; turn++) await poller.gate.takeTurn(-1, signal);
  await expect(worker.gate.takeTurn(-1, signal, true)).rejects.toMatchObject({ retryAfterMs: 0 });
  for (let turn = 0; turn < 10; turn++) await worker.gate.takeTurn(-1, signal);
  await expect(poller.gate.takeTurn(-1, signal)).rejects.toMatchObject({ retryable: true });
  await poller.gate.hold(-2, 600_000);
  await expect(worker.gate.takeTurn(-2, signal)).rejects.toMatchObject({ retryable: true });
  await worker.gate.takeTurn(-3, signal);

  worker.saw({ chat: { id: 7 }, message_id: 10 });
  const newest = poller.saw({ chat: { id: 7 }, message_id: 500 });
  await expect.poll(() => worker.newestIn(7)).toBe(newest);
});
