import dayjs, { type Dayjs } from "dayjs";
import advancedFormat from "dayjs/plugin/advancedFormat.js";
import dayOfYear from "dayjs/plugin/dayOfYear.js";
import isoWeek from "dayjs/plugin/isoWeek.js";
import localizedFormat from "dayjs/plugin/localizedFormat.js";
import weekOfYear from "dayjs/plugin/weekOfYear.js";
import weekYear from "dayjs/plugin/weekYear.js";

for (const plugin of [localizedFormat, advancedFormat, dayOfYear, isoWeek, weekOfYear, weekYear]) {
  dayjs.extend(plugin);
}

/** https://momentjs.com/docs/#/displaying/format/ */
const TOKEN =
  /\[([^[\]]*)]|(\\)?(LTS?|L{1,4}|l{1,4}|(?:DDD|[MQDdwWy])o|M{1,4}|D{1,4}|d{1,4}|Y{4,6}|YY?|y{1,4}|N{1,5}|g{4,5}|gg|G{4,5}|GG|S{1,9}|ww?|WW?|HH?|hh?|kk?|mm?|ss?|zz?|ZZ?|[QeEAaXx])/g;

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Record<string, string> = { one: "st", two: "nd", few: "rd" };
const padded = (value: number, digits: number) => String(value).padStart(digits, "0");

/** Formats by Moment's tokens, of which Day.js knows only some. `given` has those that need the time zone. */
export function formatMoment(date: Dayjs, pattern: string, given: Record<string, string>): string {
  function value(token: string): string {
    const { length } = token;
    if (token.endsWith("o")) {
      const number = value(token.slice(0, -1));
      return number + (SUFFIXES[ORDINALS.select(Number(number))] ?? "th");
    }
    if (token.startsWith("DDD")) return padded(date.dayOfYear(), length === 4 ? 3 : 1);
    if (token === "YYYYYY") return `+${padded(date.year(), 6)}`;
    if (/^(Y|YYYYY|y+)$/.test(token)) return padded(date.year(), length);
    if (/^g/i.test(token)) {
      return padded(Number(date.format(token.charAt(0).repeat(4))), length).slice(-length);
    }
    if (token.startsWith("S")) return date.format("SSS").padEnd(length, "0").slice(0, length);
    if (token.startsWith("N")) return length === 4 ? "Anno Domini" : "AD";
    if (token === "e") return String(date.day());
    if (token === "E") return String(date.isoWeekday());
    return given[token] ?? date.format(token);
  }
  return pattern.replace(
    TOKEN,
    (_, literal: string | undefined, escaped: string | undefined, token: string) =>
      literal ?? (escaped ? token : value(token)),
  );
}
