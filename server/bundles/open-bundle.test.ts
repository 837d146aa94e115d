import { readFileSync } from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { edited, unpack } from "../../e2e/support/moving.ts";
import { TroupeError } from "../errors.ts";
import { parseFile } from "../formats/parse-file.ts";
import { zip } from "../formats/test-files.ts";
import { openBundle } from "./open-bundle.ts";

const V1 = readFileSync(new URL("../../e2e/releases/server-v1.troupe.zip", import.meta.url));
const MEMBERS = unpack(V1);

const open = (bytes) => openBundle(parseFile(bytes, "file")).summary;
const notesOf = (bytes) => open(bytes).notes.map(({ text }) => text);

test("it opens after being packed again in a folder, and its manifest opens alone", () => {
  const inFolder = Object.entries(MEMBERS).map(([path, bytes]) => [`Tavern/${path}`, bytes]);
  expect(open(zip(Object.fromEntries(inFolder)))).toEqual(open(V1));
  const alone = Buffer.from(`\ufeff${MEMBERS["troupe.json"]}`, "utf16le");
  expect(open(alone).contents).toEqual(open(V1).contents);
  expect(notesOf(alone)).toEqual(["The file comes without 3 pictures and 2 original files of cards."]);
});

test("what a later release has added is named and left out", () => {
  const later = edited(V1, (manifest) => {
    manifest.voices = [];
    manifest.settings.values.curfew = 22;
    manifest.channels[0].settings.values.timeZone = "UTC";
  });
  expect(notesOf(later)).toEqual([
    expect.stringMatching(/curfew and voices/),
    expect.stringMatching(/cannot be set.*timeZone/),
  ]);
});

test.each([
  [
    "a newer version",
    (manifest) => Object.assign(manifest, { version: 2, personas: 7 }),
    /version 2, from a newer Troupe/,
  ],
  ["no version", (manifest) => delete manifest.version, /does not say which version/],
  [
    "a bad value",
    ({ settings }) => Object.assign(settings.values, { historySize: 1 }),
    /at settings.values.historySize: Enter a whole/,
  ],
  [
    "a bad persona",
    ({ personas }) => Object.assign(personas[1], { prompt: 7 }),
    /at personas\[“Sphinx”\].prompt/,
  ],
  ["a repeated id", ({ presets }) => presets.push(presets[0]), /at presets: Two of these have the same id/],
  [
    "a bad amount",
    ({ limits }) => Object.assign(limits[0], { hard: 1 }),
    /at limits\[0\].soft: The warning must come before/,
  ],
  [
    "a lost restriction",
    ({ expressions }) => delete expressions[0].personaIds,
    /at expressions\[“Wave”\].personaIds/,
  ],
])("a file with %s is refused with the cause", (_, edit, cause) => {
  expect(() => open(edited(V1, edit))).toThrow(cause);
});

test("one picture cannot be multiplied past the limit by naming it often", () => {
  const fileId = crypto.randomUUID();
  const often = edited(V1, ({ personas }) => {
    personas[0].assets = Array.from({ length: 1500 }, (_, index) => ({ path: String(index), fileId }));
  });
  expect(() => open(zip({ ...unpack(often), [`files/${fileId}.bin`]: Buffer.alloc(100_000) }))).toThrow(
    /unpacks to more than 128 MB/,
  );
});

test("damaged bytes are refused with a reason, or change nothing", () => {
  expect(() => open(V1.subarray(0, V1.length / 2))).toThrow(/damaged or cut short/);
  const { contents } = open(V1);
  const survives = (at, mask) => {
    const bytes = Buffer.from(V1);
    bytes[at] ^= mask;
    try {
      expect(open(bytes).contents).toEqual(contents);
    } catch (error) {
      if (!(error instanceof TroupeError)) throw error;
    }
  };
  fc.assert(fc.property(fc.nat(V1.length - 1), fc.integer({ min: 1, max: 255 }), survives), {
    seed: 4,
    numRuns: 60,
  });
});
