import { expect, test } from "vitest";
import { buildContext, buildTurn, countTokens } from "../context/index.ts";
import { findTimeZone } from "./find-time-zone.ts";
import { describeCron, firstTime, nextTime, readMoment } from "./times.ts";

const BERLIN = "Europe/Berlin";

function following(cron: string, from: string, count: number) {
  const times = [new Date(from)];
  while (times.length <= count) times.push(nextTime(cron, BERLIN, times.at(-1)));
  return times.slice(1).map((time) => time.toISOString().slice(5, 16));
}

test("a daily 09:00 in Berlin stays at 09:00 across daylight saving, and 02:30 comes once each night", () => {
  expect(following("0 9 * * *", "2027-03-27T00:00Z", 2)).toEqual(["03-27T08:00", "03-28T07:00"]);
  expect(following("0 9 * * *", "2027-10-30T00:00Z", 2)).toEqual(["10-30T07:00", "10-31T08:00"]);
  expect(["0 9 * * *", "0 9 * * 5"].map(describeCron)).toEqual([
    "At 09:00, every day",
    "At 09:00, on Friday",
  ]);
  const days = (times: string[]) => times.map((time) => time.slice(0, 5));
  expect(days(following("30 2 * * *", "2027-03-27T00:00Z", 3))).toEqual(["03-27", "03-28", "03-29"]);
  expect(days(following("30 2 * * *", "2027-10-30T00:00Z", 3))).toEqual(["10-30", "10-31", "11-01"]);
  // In the hour that comes twice, the next time is never one that has passed.
  const secondTime = new Date("2027-10-31T01:10Z");
  for (const cron of ["*/15 * * * *", "30 2 * * *"])
    expect(nextTime(cron, BERLIN, secondTime).getTime()).toBeGreaterThan(secondTime.getTime());
});

test("Sunday 21:11 UTC is Monday 05:11 for someone in Kuala Lumpur, and only the clock says so", () => {
  const now = new Date("2026-12-27T21:11Z");
  const itemsFor = (personTimeZone: string | null) => {
    const messages = [
      { id: "1", author: { id: "a", name: "Ada", kind: "person" as const }, text: "Hi", sentAt: now },
    ];
    const input = { persona: { name: "Wren", prompt: "You are Wren." }, messages, personTimeZone };
    return buildTurn(buildContext(input, { now, random: () => 0, countTokens })).map((item) =>
      JSON.stringify(item),
    );
  };
  const without = itemsFor(null);
  const changed = itemsFor("Asia/Kuala_Lumpur").filter((item) => !without.includes(item));
  expect(changed).toEqual([
    expect.stringContaining("For Ada it is Monday 28 December 2026, 05:11 (Asia/Kuala_Lumpur)."),
  ]);
  expect(JSON.parse(changed[0]).tag).toBe("CLOCK");
});

test("a time without an offset is on the zone's clock, and what is no time is refused", () => {
  const read = (at: string) => readMoment(at, BERLIN).toISOString().slice(0, 16);
  expect(
    ["2027-07-01T09:00", "2027-01-01 09:00:00", "2027-07-01T09:00:00+08:00", "2027-07-01T09:00Z"].map(read),
  ).toEqual(["2027-07-01T07:00", "2027-01-01T08:00", "2027-07-01T01:00", "2027-07-01T09:00"]);
  for (const at of ["tomorrow", "2027-02-30T09:00", "2027-07-01", "2027-07-01T09:00+99:00", ""])
    expect(() => read(at), at).toThrow("no date and time");
});

test.each([
  ["* * * * *", "too often"],
  ["0,5 9 * * 1", "too often"],
  ["0,55 0,23 * * *", "too often"],
  ["0 0 9 * * *", "five fields"],
  ["2031-01-01T09:00:00", "five fields"],
  ["", "five fields"],
  ["0 9 31 2 *", "never comes"],
])("the pattern “%s” is refused", (cron, why) => {
  expect(() => firstTime(cron, BERLIN, new Date(), 15)).toThrow(why);
});

test("a time zone is found by its city", () => {
  expect(["kuala lumpur", "São Paulo", "europe/berlin", "utc", "Mordor", "+8"].map(findTimeZone)).toEqual([
    "Asia/Kuala_Lumpur",
    "America/Sao_Paulo",
    BERLIN,
    "UTC",
    undefined,
    undefined,
  ]);
  expect(findTimeZone("Kolkata")).toMatch(/Asia\/(Kolkata|Calcutta)/);
});
