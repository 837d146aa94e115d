import dayjs from "dayjs";
import relativeTime from "dayjs/plugin/relativeTime.js";
import utc from "dayjs/plugin/utc.js";
import { formatMoment } from "./format-moment.ts";
import type { Macro, Traces } from "./macro-scope.ts";

dayjs.extend(utc);
dayjs.extend(relativeTime);

const MINUTE_MS = 60_000;
const MAX_ARGUMENT = 200;
const OFFSET = /^(?:UTC|GMT)?\s*(?:([+-])(\d{1,2})(?::(\d\d))?)?$/i;
const FORMATS = { date: "LL", weekday: "dddd", isotime: "HH:mm", isodate: "YYYY-MM-DD" };
const BY_THE_CLOCK = { volatile: true };

export interface Clock {
  now: Date;
  /** A valid IANA name. */
  timeZone: string;
  /** When a person last spoke before the message being answered. */
  lastSpoke?: Date;
}

export function timeMacros({ now, timeZone, lastSpoke }: Clock, traces: Traces): Map<string, Macro> {
  let zone: string | undefined;
  // dayjs would go by way of the host's own zone, so it is given the wall clock as if that were UTC.
  function format(pattern: string, offset?: string): string | undefined {
    zone ??= offsetIn(timeZone, now);
    const [whole, sign = "+", hours = "0", minutes = "00"] = OFFSET.exec(offset ?? zone) ?? [];
    if (whole === undefined || pattern.length > MAX_ARGUMENT) return undefined;
    traces.push(BY_THE_CLOCK);
    const shift = Number(`${sign}1`) * (Number(hours) * 60 + Number(minutes)) * MINUTE_MS;
    const name = timeZone.replace(/\W/g, " ");
    return formatMoment(dayjs.utc(now.getTime() + shift), pattern, {
      Z: `${sign}${hours.padStart(2, "0")}:${minutes}`,
      ZZ: `${sign}${hours.padStart(2, "0")}${minutes}`,
      z: name,
      zz: name,
      X: String(Math.floor(now.getTime() / 1000)),
      x: String(now.getTime()),
    });
  }

  const time: Macro = ([offset]) => format("LT", offset?.().slice(0, MAX_ARGUMENT));
  const idle: Macro = () => {
    traces.push(BY_THE_CLOCK);
    return lastSpoke ? dayjs.utc(lastSpoke).from(dayjs.utc(now), true) : "just now";
  };
  const difference: Macro = (args) => {
    const [a, b] = args.slice(0, 2).map((arg) => moment(arg()));
    return a?.isValid() && b?.isValid() ? a.from(b) : "";
  };
  return new Map<string, Macro>([
    ...Object.entries(FORMATS).map(([name, pattern]): [string, Macro] => [
      name,
      (args) => (args.length === 0 ? format(pattern) : undefined),
    ]),
    ["time", time],
    ["time_utc", time],
    ["datetimeformat", (args, { rest }) => (args.length > 0 ? format(rest(0)) : undefined)],
    ["idleduration", idle],
    ["idle_duration", idle],
    ["timediff", difference],
  ]);
}

/** "GMT+05:30" */
function offsetIn(timeZone: string, now: Date): string {
  const parts = new Intl.DateTimeFormat("en", { timeZone, timeZoneName: "longOffset" }).formatToParts(now);
  return parts.find((part) => part.type === "timeZoneName")?.value ?? "GMT";
}

/** A date without a zone is read as UTC, whichever way it is written. */
function moment(written: string) {
  const text = written.slice(0, MAX_ARGUMENT);
  return dayjs.utc(/^\d{4}-|GMT|UTC/.test(text) ? text : `${text} UTC`);
}
