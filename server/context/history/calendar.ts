const DAY_MS = 86_400_000;

export interface LocalTime {
  /** "Monday 28 December 2026" */
  date: string;
  /** "05:11" */
  time: string;
  /** Counts calendar days, so that a day of 23 or 25 hours is still one. */
  dayNumber: number;
}

export interface Calendar {
  timeZone: string;
  local(moment: Date): LocalTime;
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
  const format = new Intl.DateTimeFormat("en-GB", {
    timeZone,
    weekday: "long",
    day: "numeric",
    month: "long",
    year: "numeric",
    hour: "2-digit",
    minute: "2-digit",
    hourCycle: "h23",
  });
  return {
    timeZone,
    local(moment) {
      const parts = format.formatToParts(moment);
      const part = (type: Intl.DateTimeFormatPartTypes) => parts.find((each) => each.type === type)?.value;
      const date = `${part("day")} ${part("month")} ${part("year")}`;
      return {
        date: `${part("weekday")} ${date}`,
        time: `${part("hour")}:${part("minute")}`,
        dayNumber: Date.parse(`${date} UTC`) / DAY_MS,
      };
    },
  };
}

/** "Sunday 27 December 2026 (yesterday)" */
export function describeDay(day: LocalTime, today: LocalTime): string {
  const age = Math.max(0, today.dayNumber - day.dayNumber);
  return `${day.date} (${["today", "yesterday"][age] ?? `${age} days ago`})`;
}
