export const CUSTOM = "custom";

const WEEKDAYS = ["Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday"];

/** By the last three fields of a cron pattern. */
export const DAYS = [
  { value: "* * *", label: "Every day" },
  { value: "* * 1-5", label: "Monday to Friday" },
  ...WEEKDAYS.map((day, index) => ({ value: `* * ${(index + 1) % 7}`, label: `Every ${day}` })),
  { value: "1 * *", label: "The first of each month" },
  { value: CUSTOM, label: "A cron pattern…" },
];

export interface Repeat {
  days: string;
  /** "09:00" */
  time: string;
  custom: string;
}

export function repeatOf(cron: string): Repeat {
  const [, minute = "0", hour = "9", days] = /^(\d+) (\d+) (.+)$/.exec(cron) ?? [];
  const time = `${hour.padStart(2, "0")}:${minute.padStart(2, "0")}`;
  return { days: DAYS.find(({ value }) => value === days)?.value ?? CUSTOM, time, custom: cron };
}

/** Empty while a part is missing. */
export function cronOf({ days, time, custom }: Repeat) {
  if (days === CUSTOM) return custom.trim();
  const [hour, minute] = time.split(":").map(Number);
  return time ? `${minute} ${hour} ${days}` : "";
}
