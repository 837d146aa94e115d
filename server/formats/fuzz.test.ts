import * as fc from "fast-check";
import { expect, test } from "vitest";
import { TroupeError } from "../errors.ts";
import { writeCardJson, writeCardPng, writeCharx } from "./card/write-card.ts";
import { writeBook } from "./lore/write-book.ts";
import { parseFile } from "./parse-file.ts";
import type { ParsedFile } from "./parsed-file.ts";
import { writePreset } from "./preset/write-preset.ts";
import { summarise } from "./summarise.ts";
import {
  base64,
  CARD,
  CHARACTER_BOOK,
  CHAT_ROWS,
  json,
  jsonLines,
  NATIVE_BOOK,
  PRESET,
  png,
  TOMORI,
  textChunk,
  zip,
} from "./test-files.ts";

// A hang fails by the test's timeout. FUZZ_RUNS and FUZZ_SEED make a longer or another search.
const settings = { numRuns: Number(process.env.FUZZ_RUNS ?? 150), seed: Number(process.env.FUZZ_SEED ?? 4) };

const assets = [
  { type: "icon", name: "main", uri: "embeded://main.png" },
  { type: "emotion", uri: "embeded://joy.png" },
];
const ILLUSTRATED = { ...CARD, data: { ...CARD.data, assets } };
const charx = (card: unknown) => zip({ "card.json": json(card), "main.png": png(), "joy.png": png() });

/** A file is either refused with a reason, or can be stored, exported and read again. */
function survives(bytes: Uint8Array) {
  let parsed: ParsedFile;
  try {
    parsed = parseFile(bytes, "file");
  } catch (error) {
    if (error instanceof TroupeError) return;
    throw error;
  }
  const stored = JSON.stringify({ ...parsed, avatar: null, assets: null });
  expect(stored.replaceAll("\\\\", "")).not.toMatch(/\\u(0000|d[89a-f])|"__proto__":/);
  const { kind, name, loreEntries, regexScripts } = summarise(parsed);
  for (const file of exportsOf(parsed)) {
    expect(summarise(parseFile(file, "file"))).toMatchObject({ kind, name, loreEntries, regexScripts });
  }
}

function exportsOf(parsed: ParsedFile) {
  if (parsed.kind === "card")
    return [writeCardJson(parsed), writeCardPng(parsed, png()), writeCharx(parsed, png())];
  if (parsed.kind === "chat") return [];
  return [json(parsed.kind === "preset" ? writePreset(parsed) : writeBook(parsed))];
}

function placesIn(value: unknown): [holder: object, key: string][] {
  if (typeof value !== "object" || value === null) return [];
  return Object.entries(value).flatMap(([key, inner]): [object, string][] => [
    [value, key],
    ...placesIn(inner),
  ]);
}

const oddValue = fc.oneof(
  fc.jsonValue({ maxDepth: 2 }),
  fc.string({ unit: "binary" }),
  fc.constantFrom(
    undefined,
    null,
    "",
    -1,
    0.5,
    1e308,
    "\0",
    "\ud800",
    "__proto__",
    "toString",
    "{{",
    "/(/",
    [[]],
    [null],
  ),
);

test.each<[string, object, (value: never) => Uint8Array]>([
  ["card", ILLUSTRATED, charx],
  ["TomoriBot persona", TOMORI, json],
  ["preset", PRESET, json],
  ["native book", NATIVE_BOOK, json],
  ["V3 book", { spec: "lorebook_v3", data: CHARACTER_BOOK }, json],
  ["chat log", CHAT_ROWS, jsonLines],
])("a %s with odd values in any place", async (_, clean, write) => {
  const edits = fc.array(fc.tuple(fc.nat(), oddValue, fc.boolean()), { minLength: 1, maxLength: 5 });
  await fc.assert(
    fc.property(edits, (changes) => {
      const file = JSON.parse(JSON.stringify(clean));
      for (const [index, value, moved] of changes) {
        const places = placesIn(file);
        const [holder, key] = places[index % places.length];
        // Sometimes the value goes under the name of another field, where nobody expects it.
        const name = moved ? places[(index >> 8) % places.length][1] : key;
        if (name !== "length") Reflect.set(holder, name, structuredClone(value));
      }
      survives(write(file as never));
    }),
    settings,
  );
});

test.each([
  ["JSON", json(PRESET)],
  ["UTF-16", Buffer.from(`\ufeff${json(NATIVE_BOOK)}`, "utf16le")],
  ["chat log", jsonLines(CHAT_ROWS)],
  [
    "PNG",
    png(textChunk("chara", base64(CHARACTER_BOOK)), textChunk("ccv3", base64({ name: "A", first_mes: "" }))),
  ],
  ["CHARX", charx(ILLUSTRATED)],
  ["bundle behind a picture", Buffer.concat([png(), zip({ "persona.json": json(TOMORI) })])],
])("a %s with bytes changed, added or cut off", async (_, clean) => {
  // Headers and directories are at the two ends, so edits favour those.
  const place = fc.oneof(
    fc.nat(clean.length),
    fc.nat(80),
    fc.nat(200).map((back) => clean.length - back),
  );
  const edit = fc.tuple(
    place,
    fc.uint8Array({ maxLength: 4 }),
    fc.constantFrom("change", "change", "add", "cut"),
  );
  await fc.assert(
    fc.property(fc.array(edit, { minLength: 1, maxLength: 3 }), (edits) => {
      let bytes = clean;
      for (const [at, piece, how] of edits) {
        const rest = how === "cut" ? [] : [bytes.subarray(at + (how === "change" ? piece.length : 0))];
        bytes = Buffer.concat([bytes.subarray(0, at), piece, ...rest]);
      }
      survives(bytes);
    }),
    settings,
  );
});

test.each(["{{", "{{if ", "<START>", " ", "\n", "/", "@@a\n", ",", "\\", "<%"])(
  "%j, many times over in every text",
  (unit) => {
    const text = unit.repeat(200_000 / unit.length);
    const regex_scripts = [{ findRegex: text, substituteRegex: 1, placement: text }];
    const entries = [{ keys: text, content: text, insertion_order: text }];
    survives(
      json({ name: text, first_mes: text, character_book: { entries }, extensions: { regex_scripts } }),
    );
    survives(jsonLines([{ mes: text, send_date: text }]));
    survives(Buffer.from(`${text}{${text}`));
  },
);
