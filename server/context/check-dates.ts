import type { ContextInput, World } from "./input.ts";

/** An invalid date would otherwise fail deep in the formatter, which cannot say whose it was. */
export function checkDates({ messages, recalled = [] }: ContextInput, { now }: World): void {
  check(now, "`now`");
  for (const { id, sentAt } of messages) check(sentAt, `\`sentAt\` of message ${id}`);
  for (const [index, { at }] of recalled.entries()) check(at, `\`at\` of recalled entry ${index}`);
}

function check(date: Date | undefined, what: string): void {
  if (date && !(date instanceof Date && Number.isFinite(date.getTime()))) {
    throw new RangeError(`${what} is not a valid date. Pass a Date, such as new Date("2026-03-09T12:00Z").`);
  }
}
