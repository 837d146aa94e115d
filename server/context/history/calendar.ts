import { boundedCache } from "../bounded-cache.ts";

const DAY_MS = 86_400_000;
const QUARTER_HOUR_MS = 900_000;

/** Making one takes longer than the rest of a build. */
const formats = boundedCache<Intl.DateTimeFormat>(100);

export interface Day {
  /** "Monday 28 December 2026" */
  date: string;
  /** Counts calendar days, so that a day of 23 or 25 hours is still one. */
  number: number;
}

export interface Calendar {
  timeZone: string;
  dayOf(moment: Date): Day;
  /** "05:11" */
  timeOf(moment: Date): string;
}

/** An unknown time zone gives the calendar of UTC: a wrong hour is better than no reply. */
export function calendarOf(timeZone: string): Calendar {
  try {
    return calendarIn(timeZone);
  } catch {
    return calendarIn("UTC");
  }
}

function calendarIn(timeZone: string): Calendar {
  const format =
    formats.get(timeZone) ??
    formats.set(
      timeZone,
      new Intl.DateTimeFormat("en-GB", { timeZone, dateStyle: "full", timeStyle: "short" }),
    );
  function read(moment: Date, ...types: Intl.DateTimeFormatPartTypes[]) {
    const parts = format.formatToParts(moment);
    return types.map((type) => parts.find((part) => part.type === type)?.value);
  }

  // Formatting is the dearest step for a message, and in every zone midnight falls on a quarter hour.
  const days = new Map<number, Day>();
  return {
    timeZone,
    timeOf: (moment) => read(moment, "hour", "minute").join(":"),
    dayOf(moment) {
      const quarter = Math.floor(moment.getTime() / QUARTER_HOUR_MS);
      const known = days.get(quarter);
      if (known) return known;
      const parts = read(moment, "weekday", "day", "month", "year");
      const day = { date: parts.join(" "), number: Date.parse(`${parts.slice(1).join(" ")} UTC`) / DAY_MS };
      days.set(quarter, day);
      return day;
    },
  };
}

/** "Sunday 27 December 2026 (yesterday)" */
export function describeDay(day: Day, today: Day): string {
  const age = Math.max(0, today.number - day.number);
  return `${day.date} (${["today", "yesterday"][age] ?? `${age} days ago`})`;
}
