import { sql } from "drizzle-orm";
import { expect, onTestFinished, test, vi } from "vitest";
import { openTestDatabase } from "../e2e/support/test-database.ts";
import { clientOf } from "./client-of.ts";
import { asTenant } from "./fair-share.ts";

test("a quiet tenant's work does not wait behind a flood, whose failures lose it no turn", async () => {
  const { db, close } = await openTestDatabase();
  onTestFinished(close);
  let finished = 0;
  const flood = asTenant("busy", () =>
    Array.from({ length: 200 }, async (_, n) => {
      const slow = sql`select pg_sleep(0.005), 1 / ${n % 10}::int`;
      await (n % 3 === 0 ? db.transaction((tx) => tx.execute(slow)) : db.execute(slow)).finally(
        () => finished++,
      );
    }),
  );
  const outcomes = Promise.allSettled(flood);
  // The first has failed by now, and the rest have all been asked for.
  await flood[1];
  await asTenant("quiet", async () => await db.execute(sql`select 1`));
  expect(finished).toBeLessThan(150);
  expect((await outcomes).filter(({ status }) => status === "rejected")).toHaveLength(20);
});

test("a batch that fails while its tenant's line is full leaves no rejection unhandled", async () => {
  const { db, close } = await openTestDatabase();
  onTestFinished(close);
  const unhandled = vi.fn();
  process.on("unhandledRejection", unhandled);
  onTestFinished(() => void process.off("unhandledRejection", unhandled));
  const [batch] = await asTenant("busy", () => {
    const client = clientOf(db);
    const failing = client.batch([client.unsafe("select 1 / 0", [], { simple: false })]);
    const others = Array.from({ length: 20 }, async () => await db.execute(sql`select pg_sleep(0.01)`));
    return Promise.allSettled([failing, ...others]);
  });
  expect(batch).toMatchObject({ reason: { message: "division by zero" } });
  expect(unhandled).not.toHaveBeenCalled();
});
