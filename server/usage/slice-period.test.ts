import { expect, test } from "vitest";
import { slicePeriod } from "./slice-period.ts";

const hours = ({ start, end }: { start: Date; end: Date }) => (end.getTime() - start.getTime()) / 3_600_000;

test("days follow the zone's clocks, through a change to summer time", () => {
  const now = new Date("2026-03-31T22:30Z");
  const march = slicePeriod({ period: "last-month" }, "Europe/Berlin", now);
  expect(march).toMatchObject({
    from: "2026-03-01",
    to: "2026-03-31",
    step: "day",
    end: new Date("2026-03-31T22:00Z"),
  });
  expect(march.slices.slice(27, 30).map(hours)).toEqual([24, 23, 24]);
  expect(
    slicePeriod({ period: "custom", from: "2026-10-25", to: "2026-10-25" }, "Europe/Berlin", now).slices,
  ).toHaveLength(25);
  expect(slicePeriod({ period: "today" }, "Asia/Kolkata", now).start).toEqual(new Date("2026-03-31T18:30Z"));
  expect(slicePeriod({ period: "today" }, "+02:00", now).start).toEqual(new Date("2026-03-31T22:00Z"));
  expect(slicePeriod({ period: "year" }, "UTC", now).slices.map(hours)).toEqual(Array(52).fill(168));
});

test("a period that is incomplete, backwards or too long is refused", () => {
  const slice = (from?: string, to?: string) => () =>
    slicePeriod({ period: "custom", from, to }, "UTC", new Date());
  expect(slice("2026-01-01")).toThrow("first and last day");
  expect(slice("2026-01-02", "2026-01-01")).toThrow("ends before it begins");
  expect(slice("2020-01-01", "2026-01-01")).toThrow("two years");
});
