import { TroupeError } from "../../errors.ts";
import { decodeText } from "../bytes/decode-text.ts";
import { readDate } from "../chat/read-date.ts";
import { isObject, parseJson } from "../fields/json.ts";
import { listOf, Report } from "../report.ts";

const MOST_FAULTS = 5;

export interface JournalLine {
  id: string;
  author: string | null;
  text: string;
  at: Date | null;
}

const fault = (message: string) => new TroupeError("invalid", message);

/** Reads `{id, author, text, at}` lines, in order. It throws for a file with any bad line, and names the first few. */
export function readJournal(bytes: Uint8Array) {
  const report = new Report();
  const content = decodeText(bytes, report);
  if (/^\s*\[/.test(content))
    throw fault("That file is a JSON array. Write one object a line, as `jq -c '.[]'` does.");
  const lines = new Map<string, JournalLine>();
  const faults: string[] = [];
  const [empty, repeated]: [string[], string[]] = [[], []];

  for (const [index, written] of content.split(/\r\n|\r|\n/).entries()) {
    if (!/[^\s\0\cZ]/.test(written) || /^\s*```\w*\s*$/.test(written)) continue;
    const where = `Line ${index + 1}`;
    try {
      const line = readLine(parseJson(written, report, where), where, report);
      if (!line.text) empty.push(String(index + 1));
      else {
        if (lines.has(line.id)) repeated.push(line.id);
        lines.set(line.id, line);
      }
    } catch (error) {
      if (!(error instanceof TroupeError)) throw error;
      faults.push(error.message.startsWith(where) ? error.message : `${where}: ${error.message}`);
      if (faults.length > MOST_FAULTS) break;
    }
  }
  if (faults.length > 0) {
    const more = faults.length > MOST_FAULTS ? " Later lines are bad too." : "";
    throw fault(`${faults.slice(0, MOST_FAULTS).join(" ")}${more} Nothing was imported.`);
  }
  if (lines.size === 0)
    throw fault("That file holds no messages. Write one {id, author, text, at} object a line.");
  if (empty.length > 0) report.changed(`Lines with an empty text were left out: ${listOf(empty)}.`);
  if (repeated.length > 0)
    report.changed(`Of lines that share an id, the last was kept: ${listOf(repeated)}.`);
  return { lines: [...lines.values()], notes: report.notes() };
}

function readLine(row: unknown, where: string, report: Report): JournalLine {
  if (!isObject(row)) throw fault(`${where} is not a JSON object.`);
  function field(name: string, max: number, required: boolean) {
    const value = isObject(row) ? row[name] : undefined;
    if (value === undefined || value === null) {
      if (required && value === undefined) throw fault(`${where} has no “${name}”.`);
      return "";
    }
    // A number as long as a Discord id has already lost its last digits.
    const exact = typeof value === "number" && Math.abs(value) <= Number.MAX_SAFE_INTEGER;
    if (typeof value !== "string" && !exact) throw fault(`${where}: “${name}” must be text, in quotes.`);
    const text = String(value).trim();
    if (text.length > max) throw fault(`${where}: “${name}” is over ${max.toLocaleString("en")} characters.`);
    return text;
  }

  const [id, text, author, when] = [
    field("id", 200, true),
    field("text", 32_000, true),
    field("author", 200, false),
    field("at", 60, false),
  ];
  if (!id) throw fault(`${where} has an empty “id”.`);
  const at = readDate(when);
  if (when && !at) throw fault(`${where}: “${when}” is no clear date. Write it as 2024-05-08T13:56:00Z.`);
  if (at && !at.zoned) report.changed("Times without a zone were read as UTC.");
  if (!at) report.changed("Lines without “at” are dated to their first import.");
  if (!author) report.changed("Lines without “author” are recalled without a name.");
  return { id, author: author || null, text, at: at?.date ?? null };
}
