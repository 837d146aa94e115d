import { createHash } from "node:crypto";
import { createReadStream } from "node:fs";
import { pipeline } from "node:stream";
import { createGunzip } from "node:zlib";
import { ZodError } from "zod";
import { DatabaseError } from "../database-error.ts";
import {
  FORMAT,
  type Footer,
  footerSchema,
  type Header,
  headerSchema,
  sealSchema,
  type TableStart,
  tableSchema,
  VERSION,
} from "./format.ts";

const OPENING = Buffer.from(`{"format":"${FORMAT}",`);
const NEWLINE = 0x0a;
const ROW = "[".charCodeAt(0);
// The longest string that Node can hold is about as long.
const LONGEST_LINE = 500 * 1024 * 1024;

type Part = { header: Header } | TableStart | { rows: Buffer[] } | { footer: Footer };

const foreign = () =>
  new DatabaseError("bad_backup", 'That file is not a backup of Troupe. One is made by "troupe backup".');

const damaged = (cause?: unknown) =>
  new DatabaseError("bad_backup", "The backup is damaged or cut short. Copy it again, or use another one.", {
    cause,
  });

/** Yields a backup's parts in order. Only a run to the end without an error shows that it is whole. */
export async function* readBackup(file: string): AsyncGenerator<Part> {
  const hash = createHash("sha256");
  let expected: "header" | "table" | "seal" | "end" = "header";
  try {
    for await (const lines of readLines(file)) {
      let rows: Buffer[] = [];
      for (const line of lines) {
        if (expected === "table" && line[0] === ROW) rows.push(line);
        else {
          if (rows.length > 0) yield { rows };
          rows = [];
          const value = JSON.parse(line.toString());
          if (expected === "header") {
            yield { header: parseHeader(value) };
            expected = "table";
          } else if (expected === "table" && "table" in Object(value)) yield tableSchema.parse(value);
          else if (expected === "table") {
            yield { footer: footerSchema.parse(value) };
            expected = "seal";
          } else if (expected === "seal" && sealSchema.parse(value).sha256 === hash.copy().digest("hex"))
            expected = "end";
          else throw damaged();
        }
        hash.update(line);
      }
      if (rows.length > 0) yield { rows };
    }
  } catch (error) {
    const { code }: { code?: unknown } = Object(error);
    if (error instanceof Error && /incorrect header check/.test(error.message) && expected === "header")
      throw foreign();
    if (error instanceof SyntaxError || error instanceof ZodError || /^(Z_|ERR_TRAILING)/.test(String(code)))
      throw damaged(error);
    throw error;
  }
  if (expected !== "end") throw damaged();
}

/** Reads all of a backup, to say what it holds and to prove that it is whole. */
export async function checkBackup(file: string) {
  let header: Header | undefined;
  let rows = 0;
  for await (const part of readBackup(file)) {
    if ("header" in part) header = part.header;
    if ("rows" in part) rows += part.rows.length;
  }
  if (!header) throw damaged();
  return { header, rows };
}

function parseHeader(value: { version?: unknown }): Header {
  if (typeof value.version === "number" && value.version > VERSION) {
    throw new DatabaseError(
      "too_new",
      `The backup was made by a newer version of Troupe, in format ${value.version}. Update Troupe, and restore it then.`,
    );
  }
  return headerSchema.parse(value);
}

/** Yields the whole lines of each piece of the file, with their line feeds. `readline` would also split at U+2028. */
async function* readLines(file: string) {
  // An error of either stream ends the loop below.
  const unpacked = pipeline(createReadStream(file), createGunzip({ chunkSize: 256 * 1024 }), () => {});
  let begun: Buffer[] = [];
  let begunBytes = 0;
  let first = true;
  for await (const chunk of unpacked as AsyncIterable<Buffer>) {
    if (first && !OPENING.subarray(0, chunk.length).equals(chunk.subarray(0, OPENING.length)))
      throw foreign();
    first = false;
    const lines: Buffer[] = [];
    let start = 0;
    for (let end = chunk.indexOf(NEWLINE); end >= 0; end = chunk.indexOf(NEWLINE, start)) {
      const rest = chunk.subarray(start, end + 1);
      lines.push(begunBytes > 0 ? Buffer.concat([...begun, rest]) : rest);
      [begun, begunBytes, start] = [[], 0, end + 1];
    }
    begun.push(chunk.subarray(start));
    begunBytes += chunk.length - start;
    if (begunBytes > LONGEST_LINE) throw damaged();
    yield lines;
  }
  if (begunBytes > 0) throw damaged();
}
