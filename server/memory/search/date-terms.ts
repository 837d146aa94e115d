import { fold } from "./split-words.ts";

const DAY_MS = 86_400_000;
const ENGLISH = "january february march april may june july august september october november december";
const RUSSIAN = "январ феврал март апрел ма[йяе](?!\\p{L}) июн июл август сентябр октябр ноябр декабр";
const MONTHS = ENGLISH.split(" ").map((english, index) => {
  const name = `(?:${english}\\b|${RUSSIAN.split(" ")[index]}\\p{L}*|${index + 1} ?[月월])`;
  const before = "(?:(\\d{1,2})(?:st|nd|rd|th)?(?: of)? )?";
  return new RegExp(`(?<![a-zа-я\\d])${before}${name}(?: ?(\\d{1,2})(?!\\d))?`, "u");
});
const YESTERDAY = /\byesterday\b|\blast night\b|вчера|昨日|昨天|어제/;
const MAY_AS_MONTH = /\b(?:in|of|last|since|early|late|during) may\b/;

const dayTerms = (month: number, day: number) => [`#m${month}`, `#m${month}d${day}`];

/** When something was said, in UTC, as terms that no word can be mistaken for. */
export const dateTerms = (at: Date) => [
  `#y${at.getUTCFullYear()}`,
  ...dayTerms(at.getUTCMonth() + 1, at.getUTCDate()),
];

/** The same terms for the dates that a query names. */
export function datesNamed(query: string, now: Date): string[] {
  const text = fold(query);
  const terms = Array.from(text.matchAll(/(?<!\d)(?:19|20)\d\d(?!\d)/g), ([year]) => `#y${year}`);
  for (const [, month, day] of text.matchAll(/\d{4}-(\d\d)-(\d\d)/g))
    terms.push(...dayTerms(Number(month), Number(day)));
  for (const [index, pattern] of MONTHS.entries()) {
    const [named, before, after] = pattern.exec(text) ?? [];
    if (!named || (named === "may" && !MAY_AS_MONTH.test(text) && !/\bmay,? \d{4}/.test(text))) continue;
    const day = before ?? after;
    terms.push(...dayTerms(index + 1, Number(day)).slice(0, day ? 2 : 1));
  }
  if (YESTERDAY.test(text)) terms.push(...dateTerms(new Date(now.getTime() - DAY_MS)));
  return [...new Set(terms)];
}

/** Whether a word may be a part of one of those dates. */
export const isDateWord = (word: string) =>
  /^(?:\d+|st|nd|rd|th|[年月日년월일])$/u.test(word) ||
  YESTERDAY.test(word) ||
  MONTHS.some((month) => month.test(word));
