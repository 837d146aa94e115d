import * as fc from "fast-check";
import { expect, test } from "vitest";
import { csvLine } from "./csv-line.ts";

test("text that could be a formula gets an apostrophe, and numbers stay numbers", () => {
  for (const text of [
    "=1+1",
    "+1",
    "-1",
    "@SUM(A1)",
    "\tx",
    "\rx",
    "\n=1",
    " =1",
    "\u3000=1",
    "\u200b=1",
    "＝1",
    "＋1",
    "－1",
    "＠A",
  ])
    expect(csvLine([text]), JSON.stringify(text)).toMatch(/^"'/);
  expect(csvLine(["Ada;=1+1", 'say "hi", Bo', "gpt-4o", "Zoë 🎭", ""])).toBe(
    `"Ada;'=1+1","say ""hi"", Bo","gpt-4o","Zoë 🎭",""\r\n`,
  );
  expect(csvLine([-5, 0, { dollars: -0.0000001 }, null, true])).toBe("-5,0,-0.000000100,,true\r\n");
});

test("no cell begins a formula, whichever separator a spreadsheet splits on", async () => {
  const unit = fc.constantFrom(..."=+-@＝－﹢a ,;\t\r\n\"'\u00a0\ufeff");
  await fc.assert(
    fc.property(fc.array(fc.string({ unit }), { minLength: 1 }), (texts) => {
      const line = csvLine(texts);
      for (const cell of line.split(/[,;\t\r\n]/))
        expect(cell.normalize("NFKC")).not.toMatch(/^[\s"]*[=+\-@]/);
      const read = [...line.matchAll(/"((?:[^"]|"")*)"/g)].map(([, text]) => text.replaceAll('""', '"'));
      const bare = (text: string) => text.replaceAll("'", "");
      expect(read.map(bare)).toEqual(texts.map(bare));
    }),
    { numRuns: 300, seed: 1 },
  );
});
