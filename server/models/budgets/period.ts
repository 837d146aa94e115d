export type Period = "day" | "month";

export interface Window {
  startsAt: Date;
  endsAt: Date;
}

/** Every time zone is a whole number of these away from UTC. */
const STEP_MS = 15 * 60_000;
const LONGEST = { day: 2 * 96, month: 33 * 96 };

const latest = new Map<string, Window>();

/** The calendar day or month around a moment. It is searched for, because a day may be 23 hours or lack a midnight. */
export function windowOf(period: Period, timeZone: string, at: Date): Window {
  const key = `${period} ${timeZone}`;
  const known = latest.get(key);
  if (known && known.startsAt <= at && at < known.endsAt) return known;

  const day = period === "day" ? "numeric" : undefined;
  const calendar = new Intl.DateTimeFormat("en", { timeZone, year: "numeric", month: "numeric", day });
  const here = Math.floor(at.getTime() / STEP_MS);
  const date = calendar.format(here * STEP_MS);
  const lastStepWithin = (direction: 1 | -1) => {
    let [within, beyond] = [0, LONGEST[period]];
    while (beyond - within > 1) {
      const middle = Math.floor((within + beyond) / 2);
      if (calendar.format((here + direction * middle) * STEP_MS) === date) within = middle;
      else beyond = middle;
    }
    return here + direction * within;
  };
  const window = {
    startsAt: new Date(lastStepWithin(-1) * STEP_MS),
    endsAt: new Date((lastStepWithin(1) + 1) * STEP_MS),
  };
  latest.set(key, window);
  return window;
}
