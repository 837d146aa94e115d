import { eq, inArray, min } from "drizzle-orm";
import { modelCalls as calls, usageDays } from "../../db/schema/index.ts";
import { LEDGER_DAYS } from "../models/budgets/tend-ledger.ts";
import type { Services } from "../services.ts";
import { ledgerOf } from "./open-ledger.ts";
import { daysBetween } from "./slice-period.ts";
import { sumCalls } from "./sum-calls.ts";
import { tallyCalls } from "./time-calls.ts";

const HOUR_MS = 3_600_000;
const DAY_MS = 24 * HOUR_MS;

/** A call that was given up for lost may yet be settled. */
const SETTLED_AFTER_MS = 6 * HOUR_MS;

/** Sums up each day of the installation's time zone once it is over, so that Usage need not read its calls again. */
export async function storeUsageDays(services: Services) {
  const { db } = services;
  const { timeZone, during } = await ledgerOf(services, {});
  const oldest = db.select({ at: min(calls.createdAt) }).from(calls);
  const [first] = await oldest;
  const [open] = await oldest.where(eq(calls.state, "reserved"));
  const now = Date.now();
  // A day is dropped before the ledger begins to lose its calls.
  const from = Math.max(first?.at ? first.at.getTime() - DAY_MS : now, now - (LEDGER_DAYS - 1) * DAY_MS);
  const to = Math.min(open?.at?.getTime() ?? now, now - SETTLED_AFTER_MS);
  const days = daysBetween(new Date(from), new Date(to), timeZone);

  const missing = new Map(days.map((day) => [`${+day.start} ${+day.end}`, day]));
  const stored = await db.select({ start: usageDays.startsAt, end: usageDays.endsAt }).from(usageDays);
  const stale = stored
    .filter(({ start, end }) => !missing.delete(`${+start} ${+end}`))
    .map(({ start }) => start);
  if (stale.length > 0) await db.delete(usageDays).where(inArray(usageDays.startsAt, stale));

  for (const day of missing.values()) {
    const sums = await sumCalls(db, during(day), [day]);
    const times = await tallyCalls(db, during(day), [day]);
    await db
      .insert(usageDays)
      .values({ startsAt: day.start, endsAt: day.end, sums, times: [...times] })
      .onConflictDoNothing();
  }
}
