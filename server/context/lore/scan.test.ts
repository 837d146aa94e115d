import * as fc from "fast-check";
import { expect, test } from "vitest";
import { indexKeys, matchMode } from "./key-index.ts";
import { testTurn } from "./test-lore.ts";

const fires = (key: string, text: string, entry = {}) =>
  testTurn({ a: { keys: [key], ...entry } }, text).fired.length > 0;

test.each([
  ["cat", "The CAT's bowl", true],
  ["cat", "a catalogue", false],
  ["cat", "concat, then cat", true],
  ["cat", "❤️cat", true],
  ["old mill", "the bold miller", true],
  ["кот", "Где мой Кот?", true],
  ["дракон", "Я видел дракона", true],
  ["Москв", "в Москве", true],
  ["кот", "кот2", false],
  ["AI", "этот AIшник", true],
  ["δράκο", "του δράκου", true],
  ["ملك", "جاء الملك", true],
  ["ber", "über", false],
  ["Vi", "Việt", false],
  ["caf", "un café", false],
  ["café", "un cafe\u0301 noir", true],
  ["οδός", "Η ΟΔΌΣ", true],
  ["istanbul", "İstanbul'da", true],
  ["राम", "रामायण", true],
  ["森林", "我们去森林里吧", true],
  ["龙", "一条龙飞过", true],
  ["AI", "这是AI助手", true],
  ["ドラゴン", "あのドラゴンは", true],
  ["แมว", "ฉันรักแมวมาก", true],
  ["서울", "서울에 가요", true],
  ["C++", "I like C++20", true],
  ["a.c", "abc", false],
  ["{{char}}'s hat", "Is that wren's hat?", true],
  ["/drag(on|ons)\\b/i", "DRAGONS!", true],
  ["/dragon/", "Dragon", false],
  ["/\\x01{{user}}:[^\\x01]*hello/", "well, hello", true],
  ["/(unclosed/", "say /(unclosed/ now", true],
  ["/a/b/", "a/b", false],
])("the key %s in “%s” is %s", (key, text, expected) => {
  expect(fires(key, text)).toBe(expected);
});

test("an entry's own case and whole-word choices win over the settings", () => {
  expect(fires("cat", "a catalogue", { wholeWords: false })).toBe(true);
  expect(fires("Rose", "a rose", { caseSensitive: true })).toBe(false);
  const entries = { a: { keys: ["Rose"] }, b: { keys: ["Rose"], caseSensitive: false } };
  expect(
    testTurn(entries, "primroses", { settings: { caseSensitive: true, wholeWords: false } }).fired,
  ).toEqual(["b"]);
});

test("the index finds exactly the keys that a plain search finds", async () => {
  const text = (minLength: number, maxLength: number) =>
    fc.string({ unit: fc.constantFrom(..."abB 森😀"), minLength, maxLength });
  const property = fc.property(fc.uniqueArray(text(1, 5), { maxLength: 30 }), text(0, 40), (keys, said) => {
    const found = [...indexKeys(keys)(said)].filter(([, modes]) => modes & matchMode(false, false));
    expect(new Set(found.map(([key]) => key))).toEqual(
      new Set(keys.filter((key) => said.toLowerCase().includes(key.toLowerCase()))),
    );
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("only the newest messages, their speakers and chosen fields are scanned", () => {
  const entries = {
    near: { keys: ["mill"] },
    far: { keys: ["forest"] },
    deep: { keys: ["forest"], scanDepth: 3 },
    deepPattern: { keys: ["/forest/"], scanDepth: 3 },
    farPattern: { keys: ["/forest/"] },
    blind: { keys: ["mill", "sea"], scanDepth: 0, scans: ["scenario"] },
    named: { keys: ["ada"] },
    field: { keys: ["sea"], scans: ["scenario"] },
    fieldPattern: { keys: ["/Wren at sea/"], scans: ["scenario"] },
    noField: { keys: ["sea", "/sea/"] },
  };
  const said = ["forest secret", "mill", "hello"];
  const { fired, why } = testTurn(entries, said, { fields: { scenario: "{{char}} at sea" } });
  expect(fired).toEqual(["near", "deep", "deepPattern", "named", "field", "fieldPattern"]);
  expect(why.near).toBe("The key “mill” is in the last 2 messages.");
  expect(why.field).toBe("The key “sea” is in the scenario.");
  expect(JSON.stringify(why)).not.toContain("secret");
  expect(testTurn(entries, said, { settings: { includeNames: false } }).fired).not.toContain("named");
});

test.each([
  ["any", [false, true, true]],
  ["all", [false, false, true]],
  ["not-all", [true, true, false]],
  ["none", [true, false, false]],
])("secondary keys under the logic %s", (logic, expected) => {
  const entry = { secondaryKeys: ["red", "/blue/"], logic };
  const texts = ["door", "red door", "red and blue door"];
  expect(texts.map((text) => fires("door", text, entry))).toEqual(expected);
  expect(texts.every((text) => fires("door", text, { ...entry, selective: false }))).toBe(true);
});

test("a name in a pattern is literal", () => {
  expect(
    testTurn({ a: { keys: ["/hi {{user}}/"] } }, "hi there", { names: { char: "Wren", user: ".*" } }).fired,
  ).toEqual([]);
});

test("a thousand runaway patterns are given up on, and the other keys still work", () => {
  const runaways = Array.from({ length: 1000 }, (_, n) => [`r${n}`, { keys: [`/(a+)+b${n}/`] }]);
  const entries = { ...Object.fromEntries(runaways), plain: { keys: ["mill"] }, tame: { keys: ["/mill/"] } };
  const { fired, why } = testTurn(entries, `mill ${"a".repeat(60)}`);
  expect(fired).toEqual(["plain", "tame"]);
  expect(why.r0).toMatch(/could not be tried.*stopped/);
  expect(why.r999).toMatch(/could not be tried.*not run/);
});
