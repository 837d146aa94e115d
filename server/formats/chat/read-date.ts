const MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/** June 19, 2023 2:20pm */
const WORDED = /^([a-z]{3})[a-z]* (\d\d?),? (\d{4}),? (\d\d?):(\d\d)(?::(\d\d))?\s?([ap]m)?$/i;
/** 2023-6-19 @14h 20m 30s 123ms, and ISO without a zone */
const NUMBERED =
  /^(\d{4})-(\d\d?)-(\d\d?)(?:[ @T]+(\d\d?)[h:] ?(\d\d?)[m:]? ?(\d\d?)?[s.]? ?(\d{1,3})?\d*(?:ms)?)?$/;
const ZONED = /^\d{4}-\d\d-\d\d[T ][\d:.]+(Z|[+-]\d\d:?\d\d)$/;

const YEAR_3000 = Date.UTC(3000, 0);

/** `zoned` is false for a reading of the author's own clock, which is taken as UTC. */
export function readDate(value: unknown): { date: Date; zoned: boolean } | null {
  const text = typeof value === "string" || typeof value === "number" ? String(value).trim() : "";
  const exact = exactTime(text);
  const time = exact ?? localTime(text);
  return time > 0 && time < YEAR_3000 ? { date: new Date(time), zoned: exact !== undefined } : null;
}

function exactTime(text: string) {
  if (ZONED.test(text)) return Date.parse(text);
  if (!/^\d{9,}(\.\d+)?$/.test(text)) return undefined;
  // As milliseconds, a smaller number would be before 1974.
  return Number(text) * (Number(text) < 1e11 ? 1000 : 1);
}

function localTime(text: string): number {
  const numbered = NUMBERED.exec(text);
  if (numbered) return utc(numbered.slice(1));
  const [, name = "", day, year, hour, minute, second, half] = WORDED.exec(text) ?? [];
  const hours = half ? (Number(hour) % 12) + (half.toLowerCase() === "pm" ? 12 : 0) : hour;
  return utc([year, MONTHS.indexOf(name.toLowerCase()) + 1, day, hours, minute, second]);
}

function utc(parts: (string | number | undefined)[]): number {
  const [year = 0, month = 0, day = 0, ...time] = parts.map((part) => Number(part ?? 0));
  const date = new Date(Date.UTC(year, month - 1, day, ...time));
  return date.getUTCMonth() === month - 1 && date.getUTCDate() === day ? date.getTime() : Number.NaN;
}
