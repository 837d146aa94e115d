import { expect, onTestFinished, test } from "vitest";
import { spaces } from "../../db/schema/index.ts";
import { openTestDatabase } from "../../e2e/support/test-database.ts";
import type { SessionSpace } from "../runs/inbox.ts";
import { GRACE_DAYS, syncAllSpaces } from "./sync-spaces.ts";

test("only the removal of the same bot starts the grace period, and coming back ends it", async () => {
  const database = await openTestDatabase();
  onTestFinished(() => database.close());
  const { db } = database;
  const tavern = { id: "1", name: "Tavern", description: null, channels: [] };
  async function daysLeft(listed: SessionSpace[], isSameBot = true) {
    await db.transaction((tx) => syncAllSpaces(tx, "discord", listed, { isSameBot }));
    const [{ eraseAt }] = await db.select().from(spaces);
    return eraseAt && Math.round((eraseAt.getTime() - Date.now()) / 86_400_000);
  }

  expect(await daysLeft([tavern])).toBeNull();
  expect(await daysLeft([{ id: "1", unavailable: true }])).toBeNull();
  expect(await daysLeft([])).toBe(GRACE_DAYS);
  expect(await daysLeft([tavern])).toBeNull();
  expect(await daysLeft([], false)).toBeNull();
  expect(await daysLeft([])).toBeNull();
});
