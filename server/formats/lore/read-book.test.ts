import { expect, test } from "vitest";
import { CHARACTER_BOOK, NATIVE_BOOK, parseAs, unknownFields } from "../test-files.ts";
import { writeBook, writeCardBook } from "./write-book.ts";

const V3 = { spec: "lorebook_v3", x_envelope: 1, data: CHARACTER_BOOK };

test("a native book is read with its own defaults", () => {
  expect(parseAs("lorebook", NATIVE_BOOK, "Coast.json")).toMatchObject({
    name: "Coast",
    notes: [],
    entries: [
      {
        id: "3",
        keys: ["reef", "/sh(oa|e)l/i"],
        secondaryKeys: ["north"],
        logic: "none",
        position: "after",
        sticky: 2,
        characterFilter: { names: ["Tobin"], exclude: true },
      },
      { enabled: false, selective: true, position: "before", order: 100 },
    ],
  });
});

test.each([CHARACTER_BOOK, V3])(
  "in card form %#, extensions decide and use_regex changes nothing",
  (file) => {
    expect(parseAs("lorebook", file).entries).toMatchObject([
      {
        id: "7",
        keys: ["lamp"],
        position: "depth",
        depth: 2,
        role: "user",
        scanDepth: 5,
        scans: ["scenario"],
        order: 20,
      },
      { alwaysOn: true, enabled: false, selective: false, position: "after" },
    ]);
  },
);

test.each([
  { lorebookVersion: 5, entries: [{ displayName: "Reef", text: "Sharp.", keys: ["reef", "rocks"] }] },
  { kind: "memory", entries: [{ name: "Reef", entry: "Sharp.", keywords: ["reef", "rocks"] }] },
  { type: "risu", data: [{ comment: "Reef", content: "Sharp.", key: "reef, rocks" }] },
])("the book of another program %# is read, and leaves in SillyTavern's form", (file) => {
  const book = parseAs("lorebook", file);
  expect(book.entries).toMatchObject([{ title: "Reef", content: "Sharp.", keys: ["reef", "rocks"] }]);
  expect(parseAs("lorebook", writeBook(book))).toMatchObject({
    entries: book.entries,
    format: "SillyTavern lorebook, JSON",
  });
});

test("ids that repeat or are no numbers are told apart, in the book and in its export", () => {
  const book = parseAs("lorebook", { entries: [1, 1, "a"].map((id) => ({ id, keys: [] })) });
  expect(book.entries.map(({ id }) => id)).toEqual(["1", "1-2", "a"]);
  expect(writeBook(book).entries).toMatchObject({ 1: { uid: 1 }, 2: { uid: 2 }, 3: { uid: 3 } });
});

test("macros beyond identity, broken patterns and idle decorators are said", () => {
  const content = "@@is_user_icon a\n{{char}} and {{user}} roll {{roll::d6}}.";
  const { said } = parseAs("lorebook", { entries: { 0: { key: ["/(/"], content } } });
  expect(said).toMatch(/identity macros.*written: \{\{roll\}\}\..*plain text: \/\(\/.*@@is_user_icon/s);
});

test.each([NATIVE_BOOK, CHARACTER_BOOK, V3])("book %# survives an export of either form", (file) => {
  const book = parseAs("lorebook", file);
  expect(unknownFields(writeBook(book))).toEqual(unknownFields(file));
  for (const written of [writeBook(book), writeCardBook(book)]) {
    expect(parseAs("lorebook", written).entries).toEqual(book.entries);
  }
});
