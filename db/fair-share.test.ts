import { sql } from "drizzle-orm";
import { expect, onTestFinished, test } from "vitest";
import { openTestDatabase } from "../e2e/support/test-database.ts";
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
