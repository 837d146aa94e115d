import { modelCalls as calls } from "../../db/schema/index.ts";
import type { Caller } from "../services.ts";
import { openLedger } from "./open-ledger.ts";
import { readSums } from "./read-slices.ts";
import { type Slice, slicePeriod } from "./slice-period.ts";
import { addUp } from "./sum-calls.ts";
import type { Purse, UsageFilter } from "./usage-schema.ts";

const DAY_MS = 86_400_000;

/** A whole week, so that weekends weigh what they should. */
const BASIS_DAYS = 7;

/** What this month has cost so far, plus the recent daily average for the time that is left of it. */
export async function forecastMonth(
  caller: Caller & { signal: AbortSignal },
  filter: UsageFilter,
  now = new Date(),
) {
  const { db, signal } = caller;
  const ledger = await openLedger(caller, filter);
  const { timeZone, during } = ledger;
  const month = slicePeriod({ period: "month" }, timeZone, now);

  const spentIn = async (slices: Slice[]) => addUp((await readSums(ledger, slices, signal)).flat());

  const [first] = await db
    .select({ at: calls.createdAt })
    .from(calls)
    .where(during({ start: new Date(0), end: now }))
    .orderBy(calls.createdAt)
    .limit(1);
  // The days before the first call were not quiet ones, and a first busy hour is not a rate.
  const knownDays = (now.getTime() - (first?.at ?? now).getTime()) / DAY_MS;
  const basisDays = Math.min(BASIS_DAYS, Math.max(1, knownDays));
  const daysLeft = (month.end.getTime() - now.getTime()) / DAY_MS;

  const soFar = await spentIn(month.slices.filter(({ start }) => start <= now));
  const recent = await spentIn([{ start: new Date(now.getTime() - BASIS_DAYS * DAY_MS), end: now }]);
  function project(purse: Purse) {
    const daily = recent[purse].cost / basisDays;
    return {
      soFar: soFar[purse].cost,
      daily: Math.round(daily),
      expected: Math.round(soFar[purse].cost + daily * daysLeft),
    };
  }
  return { month: month.from, basisDays, daysLeft, owner: project("owner"), server: project("server") };
}
