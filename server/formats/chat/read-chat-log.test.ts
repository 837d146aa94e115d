import { expect, test } from "vitest";
import { CHAT_ROWS, jsonLines, parseAs } from "../test-files.ts";
import { readDate } from "./read-date.ts";

test("a log gives its speakers, hidden rows, swipes and variables", () => {
  expect(parseAs("chat", jsonLines(CHAT_ROWS), "Storm.jsonl")).toMatchObject({
    name: "Storm",
    characterName: "Marisól",
    userName: "Ines",
    variables: { mood: "wary", oil: "3" },
    notes: [],
    messages: [
      { author: "persona", text: "Wipe your boots.", sentAt: new Date("2024-03-01T10:00Z") },
      { author: "person", hidden: false, sentAt: new Date("2024-03-01T10:01Z") },
      { author: "person", hidden: true, sentAt: null },
      { author: "system", hidden: false },
      { text: "Since dusk.", alternatives: ["No.", "Look up."], swipeIndex: 1 },
    ],
  });
});

test("a log needs no header, may be a JSON list, and may be a header alone", () => {
  const { messages } = parseAs("chat", jsonLines(CHAT_ROWS));
  expect(parseAs("chat", jsonLines(CHAT_ROWS.slice(1))).messages).toEqual(messages);
  expect(parseAs("chat", CHAT_ROWS).messages).toEqual(messages);
  expect(parseAs("chat", jsonLines(CHAT_ROWS.slice(0, 1))).messages).toEqual([]);
});

test("a message past the limit is split, with no character lost or halved", () => {
  const mes = `a${"🌊".repeat(20_000)}`;
  const { messages, said } = parseAs("chat", jsonLines([{ mes }]));
  expect(messages.map(({ text }) => text.length)).toEqual([31_999, 8002]);
  expect(messages.map(({ text }) => text).join("")).toBe(mes);
  expect(said).toContain("32,000");
});

test.each([
  ["June 19, 2023 2:20pm", "2023-06-19T14:20:00.000Z", false],
  ["June 19, 2023 12:05am", "2023-06-19T00:05:00.000Z", false],
  ["2023-6-19 @14h 20m 30s 123ms", "2023-06-19T14:20:30.123Z", false],
  ["2023-06-19@14h20m30s", "2023-06-19T14:20:30.000Z", false],
  ["2023-06-19T14:20:30", "2023-06-19T14:20:30.000Z", false],
  ["2023-06-19T16:20:00+02:00", "2023-06-19T14:20:00.000Z", true],
  [1687184400, "2023-06-19T14:20:00.000Z", true],
])("the date %s is %s", (written, iso, zoned) => {
  expect(readDate(written)).toEqual({ date: new Date(iso), zoned });
});

test.each(["yesterday", "01/02/2024", "February 30, 2023 1:00pm", 1e20, {}])("%s is no date", (written) => {
  expect(readDate(written)).toBeNull();
});
