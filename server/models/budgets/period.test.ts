import { expect, test } from "vitest";
import { describeReset } from "./describe-limit.ts";
import { windowOf } from "./period.ts";

test.each([
  ["day", "UTC", "2026-03-10T00:00Z", "2026-03-10T00:00Z", "2026-03-11T00:00Z"],
  ["day", "UTC", "2026-03-09T23:59:59.999Z", "2026-03-09T00:00Z", "2026-03-10T00:00Z"],
  ["day", "Asia/Kathmandu", "2026-03-10T20:00Z", "2026-03-10T18:15Z", "2026-03-11T18:15Z"],
  // Days of 23 and 25 hours, and one that has no midnight.
  ["day", "Europe/Berlin", "2026-03-29T12:00Z", "2026-03-28T23:00Z", "2026-03-29T22:00Z"],
  ["day", "Europe/Berlin", "2026-10-25T12:00Z", "2026-10-24T22:00Z", "2026-10-25T23:00Z"],
  ["day", "America/Sao_Paulo", "2018-11-04T12:00Z", "2018-11-04T03:00Z", "2018-11-05T02:00Z"],
  ["month", "America/New_York", "2027-01-01T03:00Z", "2026-12-01T05:00Z", "2027-01-01T05:00Z"],
  ["month", "Pacific/Kiritimati", "2028-01-31T10:00Z", "2028-01-31T10:00Z", "2028-02-29T10:00Z"],
] as const)("the %s in %s around %s", (period, zone, at, start, end) => {
  expect(windowOf(period, zone, new Date(at))).toEqual({ startsAt: new Date(start), endsAt: new Date(end) });
});

test.each([
  ["2026-04-01T03:59:30Z", "in 1 minute"],
  ["2026-03-31T22:00Z", "in 6 hours"],
  ["2026-03-20T04:00Z", "in 12 days"],
])("at %s a reset is %s, and is given in the limit's zone", (now, wait) => {
  expect(describeReset(new Date("2026-04-01T04:00Z"), "America/New_York", new Date(now))).toBe(
    `${wait}, on 1 April at 00:00 (America/New York)`,
  );
});
