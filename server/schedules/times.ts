import { Cron, CronDate } from "croner";
import { z } from "zod";
import { calendarOf } from "../context/history/calendar.ts";
import { TroupeError } from "../errors.ts";

const MINUTE_MS = 60_000;
// A prompt gives the time to the minute, and the model takes a while, so "in a minute" may just have passed.
const JUST_PASSED_MS = 2 * MINUTE_MS;
const FARTHEST_MS = 5 * 366 * 24 * 60 * MINUTE_MS;
/** Enough to get through the times of one day, which are those of every day. */
const TIMES_TO_CHECK = 100;

const wallClock = z.iso.datetime({ local: true });
const OFFSET = /(?:Z|[+-]\d\d:?\d\d)$/;

/** "Monday 28 December 2026, 05:11 (Asia/Kuala_Lumpur)" */
export function describeMoment(moment: Date, timeZone: string) {
  const calendar = calendarOf(timeZone);
  return `${calendar.dayOf(moment).date}, ${calendar.timeOf(moment)} (${calendar.timeZone})`;
}

/** Reads ISO 8601. Without an offset, it is the time on a clock in that zone. */
export function readMoment(at: string, timeZone: string): Date {
  const given = at.trim().toUpperCase().replace(" ", "T");
  const local = given.replace(OFFSET, "");
  if (wallClock.safeParse(local).success) {
    const moment = local === given ? new CronDate(local, timeZone).getDate() : new Date(given);
    if (!Number.isNaN(moment.getTime())) return moment;
  }
  throw new TroupeError("invalid", "That is no date and time. Write it like 2031-05-17T09:30.");
}

export function requireAhead(moment: Date, timeZone: string, now: Date) {
  const ahead = moment.getTime() - now.getTime();
  if (ahead < -JUST_PASSED_MS)
    throw new TroupeError("invalid", `That time has passed. It is now ${describeMoment(now, timeZone)}.`);
  if (ahead > FARTHEST_MS)
    throw new TroupeError("invalid", "That is more than five years away. Choose an earlier time.");
  return moment;
}

function patternOf(cron: string, timezone: string) {
  try {
    // croner would take a text with a colon for a date.
    if (!cron.includes(":")) return new Cron(cron, { timezone, mode: "5-part" });
  } catch {}
  throw new TroupeError(
    "invalid",
    "That is no cron pattern. It has five fields: minute, hour, day, month and weekday. “0 9 * * 1-5” is 09:00 on weekdays.",
  );
}

/** The first time after a moment, by the zone's own clock. Null if the pattern has none. */
export const nextTime = (cron: string, timeZone: string, after: Date) =>
  patternOf(cron, timeZone).nextRun(after);

/** A repeat's next time on another zone's clock: the same day and time of day, unless that has passed there. */
export function nextTimeElsewhere(cron: string, nextAt: Date, from: string, to: string, now: Date) {
  // Swedish dates are written as in ISO 8601.
  const moved = readMoment(nextAt.toLocaleString("sv", { timeZone: from }), to);
  return moved > now ? moved : nextTime(cron, to, now);
}

/** "At 09:00, on Friday" */
export function describeCron(cron: string) {
  const words = (patternOf(cron, "UTC").describe() ?? cron).replace(/\.$/, "");
  // "At 09:00" alone would read as one time.
  return /^\S+\s+[\d,]+(?:\s+\*){3}$/.test(cron) ? `${words}, every day` : words;
}

/** The next time of a pattern that is valid, comes again and does not come too often. */
export function firstTime(cron: string, timeZone: string, now: Date, leastMinutes: number) {
  // In UTC, so that the one short night of a year refuses nothing.
  const times = patternOf(cron, "UTC").nextRuns(TIMES_TO_CHECK, now).map(Number);
  if (times.some((time, index) => (times[index + 1] ?? Infinity) - time < leastMinutes * MINUTE_MS))
    throw new TroupeError(
      "invalid",
      `That repeats too often. Leave at least ${leastMinutes} minutes between two times.`,
    );
  const first = nextTime(cron, timeZone, now);
  if (!first) throw new TroupeError("invalid", "That day never comes. Check the pattern's day and month.");
  return first;
}
