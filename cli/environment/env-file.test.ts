import { expect, test } from "vitest";
import { parseEnvFile } from "./env-file.ts";

const parse = (content) => parseEnvFile(Buffer.from(content), ["PORT", "KEY"]);
const TEXT = "PORT=1\r\nKEY=café\r\n";

test.each([
  ["UTF-8", TEXT],
  ["UTF-8 with a byte order mark", `\uFEFF${TEXT}`],
  ["UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le")],
  ["UTF-16 without a mark", Buffer.from(TEXT, "utf16le")],
  ["big-endian UTF-16", Buffer.from(`\uFEFF${TEXT}`, "utf16le").swap16()],
  ["bare carriage returns", "PORT=1\rKEY=café"],
])("reads %s", (_name, content) => expect(parse(content)).toEqual({ PORT: "1", KEY: "café" }));

test.each([
  ["export KEY=a", "a"],
  ["set KEY=a", "a"],
  ['$env:KEY = "a"', "a"],
  ["  key = a b  ", "a b"],
  ["KEY=a#b", "a#b"],
  ["KEY=a # why", "a"],
  ["KEY= # why", ""],
  ["KEY=' a # b ' # it's why", " a # b "],
  ['KEY="C:\\new\\troupe"', "C:\\new\\troupe"],
  ["KEY=a=b$c", "a=b$c"],
  ["KEY=a\nKEY=b", "b"],
])("reads %j", (line, value) => expect(parse(line)).toEqual({ KEY: value }));

test("leaves comments and other programs' lines alone", () => {
  expect(parse('# KEY=a\nKEYS=b\nOTHER="two\nlines"\n')).toEqual({});
});

test.each([
  ["\nKEY: hunter2", /^Line 2 .*no "="/],
  ['KEY="hunter2', /unmatched quote/],
  ["KEY=“hunter2”", /curly quotes/],
  [Buffer.from("KEY=hunter2é", "latin1"), /as UTF-8/],
  [Buffer.concat([Buffer.from("PORT=1\n"), Buffer.from("KEY=hunter2", "utf16le")]), /mixes encodings/],
])("refuses a line that it would misread, without quoting it (%#)", (content, cause) => {
  expect(() => parse(content)).toThrow(cause);
  expect(() => parse(content)).not.toThrow("hunter2");
});
