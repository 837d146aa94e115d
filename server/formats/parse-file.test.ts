import { describe, expect, test } from "vitest";
import { parseFile } from "./parse-file.ts";
import { readLimited } from "./read-limited.ts";
import {
  CARD,
  CHAT_ROWS,
  json,
  jsonLines,
  NATIVE_BOOK,
  PRESET,
  parseAs,
  png,
  TOMORI,
  zip,
} from "./test-files.ts";

const MB = 1024 * 1024;
const utf16 = (text: string) => Buffer.from(text, "utf16le");
const quoted = (_: string, value: unknown) =>
  ["number", "boolean"].includes(typeof value) ? `${value}` : value;
const withoutExtras = (value: unknown) =>
  JSON.stringify(value, (key, inner) => (key === "extra" ? undefined : inner));

describe.each([
  ["card", json(CARD)],
  ["preset", json(PRESET)],
  ["lorebook", json(NATIVE_BOOK)],
  ["TomoriBot persona", json(TOMORI)],
  ["chat log", jsonLines(CHAT_ROWS)],
])("a %s", (_, clean) => {
  const text = clean.toString();
  const expected = parseFile(clean, "file.json");

  test.each([
    ["a byte-order mark", Buffer.from(`\ufeff${text}`)],
    ["UTF-16", utf16(`\ufeff${text}`)],
    ["UTF-16, big end first", utf16(`\ufeff${text}`).swap16()],
    ["UTF-16 without a mark", utf16(text)],
    ["CRLF", Buffer.from(text.replaceAll("\n", "\r\n").replaceAll("\\n", "\\r\\n"))],
    ["a Markdown fence", Buffer.from(`\`\`\`json\n${text}\n\`\`\`\n`)],
    ["blank lines around it", Buffer.from(`\n \n${text}\n\n\x1a`)],
  ])("reads the same with %s and a wrong extension", (_, bytes) => {
    expect(parseFile(bytes, "C:\\Downloads\\file.png")).toEqual(expected);
  });

  test("reads the same with numbers and switches as strings", () => {
    const documents = expected.kind === "chat" ? text.trim().split("\n") : [text];
    const sloppy = documents.map((document) => JSON.stringify(JSON.parse(document), quoted)).join("\n");
    expect(withoutExtras(parseFile(Buffer.from(sloppy), "file.json"))).toBe(withoutExtras(expected));
  });
});

test("null means absent", () => {
  const nulls = { character_book: null, tags: null, personality: null, extensions: null, first_mes: null };
  const card = (data: object) => parseAs("card", { spec: "chara_card_v2", data: { name: "Tobin", ...data } });
  expect(card(nulls)).toEqual(card({}));
});

test("a file that is not Unicode is read as Windows-1252, and that is said", () => {
  const card = parseAs("card", Buffer.from('{"name":"Ren\xe9e","first_mes":"\x93Hi\x94"}', "latin1"));
  expect(card).toMatchObject({ name: "Renée", persona: { greeting: "“Hi”" } });
  expect(card.said).toContain("Windows-1252");
});

test("what could not be stored or sent is taken out, at any depth", () => {
  const text =
    '{"name":"a\\u0000b","first_mes":"\\ud800","x":[{"__proto__":{"admin":true},"constructor":1,"y":2}]}';
  const card = parseAs("card", Buffer.from(text));
  expect(card).toMatchObject({ name: "ab", persona: { greeting: "\ufffd" } });
  expect(JSON.stringify(card.extra.x)).toBe('[{"y":2}]');
  expect(card.said).toMatch(/NUL.*__proto__/s);
});

test.each<[object | string, RegExp]>([
  ["", /empty/],
  ["Dear diary", /neither JSON/],
  ["<!DOCTYPE html><p>Sign in", /web page/],
  ['{"name": "Tobin", "first_mes": "He', /cut short/],
  ['{\n"name": "Tobin"\n"first_mes": ""}', /not valid JSON at line 3/],
  [{ temp: 1, top_k: 40, top_p: 1, rep_pen: 1.1 }, /text-completion preset/],
  [{ name: "ChatML", input_sequence: "a", output_sequence: "b" }, /instruct template/],
  [{ name: "Story", story_string: "a" }, /context template/],
  [{ name: "Actor", content: "Act." }, /system prompt/],
  [{ name: "Think", prefix: "<", suffix: ">", separator: "" }, /reasoning template/],
  [{ instruct: {}, context: {}, preset: { temp: 1 } }, /combined export of text-completion/],
  [{ scriptName: "Trim", findRegex: "/a/" }, /regex script/],
  [
    { version: "2.0", type: "workspace_memories", data: { buckets: [] } },
    /TomoriBot backup holds no memories/,
  ],
  [{ version: "2.0", type: "personal_config", data: {} }, /TomoriBot backup of settings/],
  [{ name: "a-package", description: "Code.", version: "1.0.0" }, /no kind that Troupe knows/],
  [{ spec: "chara_card_v2", data: null }, /card is empty/],
  [{ entries: "many" }, /lore entries are not a list/],
  [{ name: "Tobin", first_mes: "a".repeat(1_000_001) }, /greeting .* 1,000,000 characters/],
  [{ entries: Array(20_001).fill({}) }, /20,000 lore entries/],
  [jsonLines([{ text: "a" }, { text: "b" }]), /no SillyTavern chat log/],
  [Buffer.from(`${jsonLines(CHAT_ROWS)}{"mes": oops}\n`), /Line 7 of that chat log/],
  [Buffer.from(`{"chat_metadata": oops}\n${jsonLines(CHAT_ROWS)}`), /Line 1 of that chat log/],
  [png(), /holds no character card/],
  [png().subarray(0, 40), /PNG is cut short/],
  [zip({ "notes.txt": json("") }), /neither the card.json/],
  [zip({ "card.json": json(CARD) }).subarray(0, 200), /archive is damaged or cut short/],
])("refusal %# names its cause", (file, cause) => {
  const bytes = typeof file === "string" ? Buffer.from(file) : file instanceof Uint8Array ? file : json(file);
  expect(() => parseFile(bytes, "card.png")).toThrow(cause);
});

test("JSON may be 64 levels deep, and brackets in text do not count", () => {
  const nested = (levels: number) =>
    Buffer.from(
      `{"name":"${'[\\"'.repeat(70)}","first_mes":"","x":${"[".repeat(levels - 1)}${"]".repeat(levels - 1)}}`,
    );
  expect(parseFile(nested(64), "").kind).toBe("card");
  expect(() => parseFile(nested(65), "")).toThrow("64 levels");
});

test("a file past its limit is refused after its first piece, and only a chat log may pass 32 MB", async () => {
  let pulled = 0;
  async function* file(start: string, megabytes: number) {
    for (pulled = 1; pulled <= megabytes; pulled++) yield Buffer.alloc(MB, " ").fill(start, 0, start.length);
  }
  await expect(readLimited(file('{"name":', 40), 40 * MB)).rejects.toThrow("32 MB");
  expect(pulled).toBe(1);
  await expect(readLimited(file('{"name":', 40), 0)).rejects.toThrow("32 MB");
  expect(pulled).toBe(33);
  await expect(readLimited(file('{"chat_metadata":', 201), 201 * MB)).rejects.toThrow("200 MB");
  expect((await readLimited(file('{"chat_metadata":', 33), 33 * MB)).length).toBe(33 * MB);
  expect(() => parseFile(Buffer.alloc(33 * MB, "{"), "")).toThrow("32 MB");
});
