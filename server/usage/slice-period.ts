import dayjs from "dayjs";
import timezone from "dayjs/plugin/timezone.js";
import utc from "dayjs/plugin/utc.js";
import { TroupeError } from "../errors.ts";
import type { UsageFilter } from "./usage-schema.ts";

dayjs.extend(utc);
dayjs.extend(timezone);

const HOUR_MS = 3_600_000;
const MAX_DAYS = 731;
const DATE = "YYYY-MM-DD";

export interface Slice {
  start: Date;
  /** The first instant after it. */
  end: Date;
}

type Choice = Pick<UsageFilter, "period" | "from" | "to">;

/** The first and last day, as dates of the calendar that belong to no zone. */
function daysOf({ period, from, to }: Choice, today: dayjs.Dayjs): [dayjs.Dayjs, dayjs.Dayjs] {
  const month = today.date(1);
  if (period === "month") return [month, month.add(1, "month").subtract(1, "day")];
  if (period === "last-month") return [month.subtract(1, "month"), month.subtract(1, "day")];
  if (period !== "custom") {
    const length = { today: 1, "7d": 7, "30d": 30, "90d": 90, year: 52 * 7 }[period];
    return [today.subtract(length - 1, "day"), today];
  }
  if (!from || !to) throw new TroupeError("invalid", "Pick the period's first and last day.");
  if (from > to) throw new TroupeError("invalid", "The period ends before it begins. Swap its two days.");
  return [dayjs.utc(from), dayjs.utc(to)];
}

const midnights = new Map<string, number>();

/** Day.js takes most of a millisecond for each, and a page asks for a hundred. */
function midnightOf(date: string, timeZone: string) {
  const key = `${date} ${timeZone}`;
  if (midnights.size > 10 * MAX_DAYS) midnights.clear();
  const at = midnights.get(key) ?? dayjs.tz(date, timeZone).valueOf();
  midnights.set(key, at);
  return new Date(at);
}

/** The days of a time zone that begin at `from` or later, and are over by `to`. */
export function daysBetween(from: Date, to: Date, timeZone: string): Slice[] {
  const days: Slice[] = [];
  for (let day = dayjs.utc(from).subtract(1, "day"); ; day = day.add(1, "day")) {
    const start = midnightOf(day.format(DATE), timeZone);
    const end = midnightOf(day.add(1, "day").format(DATE), timeZone);
    if (end > to) return days;
    if (start >= from && start < end) days.push({ start, end });
  }
}

/** Cuts a period into hours, days or weeks, by the clocks of a time zone. */
export function slicePeriod(choice: Choice, timeZone: string, now: Date) {
  const [first, last] = daysOf(choice, dayjs.utc(dayjs(now).tz(timeZone).format(DATE)));
  const days = last.diff(first, "day") + 1;
  if (days > MAX_DAYS)
    throw new TroupeError("invalid", "A period can be two years long. Pick a shorter one.");

  const midnight = (offset: number) => midnightOf(first.add(offset, "day").format(DATE), timeZone);
  const [start, end] = [midnight(0), midnight(days)];
  const step: "hour" | "day" | "week" = days <= 2 ? "hour" : days <= 93 ? "day" : "week";
  const stride = step === "week" ? 7 : 1;
  const starts =
    step === "hour"
      ? Array.from(
          { length: Math.ceil((end.getTime() - start.getTime()) / HOUR_MS) },
          (_, at) => new Date(start.getTime() + at * HOUR_MS),
        )
      : Array.from({ length: Math.ceil(days / stride) }, (_, at) => midnight(at * stride));
  const slices: Slice[] = starts.map((from, at) => ({ start: from, end: starts[at + 1] ?? end }));
  return { from: first.format(DATE), to: last.format(DATE), start, end, step, slices };
}
