import { readFileSync, statSync } from "node:fs";
import { TroupeError } from "../../server/errors.ts";

const ASSIGNMENT = /^(?:export\s+|set\s+|\$env:)?(?<name>\w+)\s*(?<rest>.*)$/i;
const QUOTED = /^(?<quote>["'`])(?<value>.*?)\k<quote>\s*(?:#.*)?$/;

/** The given variables from a `.env` file, if there is one. A folder of that name is someone's virtualenv. */
export function readEnvFile(path: string, names: readonly string[]): Record<string, string> {
  return statSync(path, { throwIfNoEntry: false })?.isFile() ? parseEnvFile(readFileSync(path), names) : {};
}

/**
 * The usual parsers skip a line that they cannot read, and cut a password at its "#". This one refuses
 * the first and keeps the second. Lines about other variables are left alone, since the file may be shared.
 */
export function parseEnvFile(bytes: Uint8Array, names: readonly string[]): Record<string, string> {
  const values: Record<string, string> = {};
  for (const [index, line] of decode(bytes)
    .split(/\r\n|\r|\n/)
    .entries()) {
    const { name: written = "", rest = "" } = ASSIGNMENT.exec(line.trim())?.groups ?? {};
    const name = written.toUpperCase();
    if (!names.includes(name)) continue;

    const refuse = (problem: string) => new TroupeError("invalid", `Line ${index + 1} of .env ${problem}`);
    if (!rest.startsWith("=")) throw refuse(`has no "=" after ${name}. Write it as ${name}=value.`);
    const text = rest.slice(1).trim();
    if (text.includes("\uFFFD")) throw refuse("is in an old encoding. Save the file as UTF-8.");
    if (/^[“”‘’„]/.test(text)) throw refuse(`has curly quotes around ${name}. Use straight ones.`);

    const quoted = QUOTED.exec(text)?.groups?.value;
    if (quoted === undefined && /^["'`]/.test(text)) {
      throw refuse(`has an unmatched quote in ${name}. Put the whole value between two quotes on one line.`);
    }
    values[name] = quoted ?? rest.slice(1).replace(/\s#.*/, "").trim();
  }
  return values;
}

/** Windows PowerShell writes UTF-16. Without a byte order mark, the zero bytes give it away. */
function decode(bytes: Uint8Array): string {
  const [first, second] = bytes;
  const encoding =
    first === 0xff || second === 0 ? "utf-16le" : first === 0xfe || first === 0 ? "utf-16be" : "utf-8";
  const text = new TextDecoder(encoding).decode(bytes);
  if (text.includes("\0")) {
    throw new TroupeError("invalid", ".env is not plain text, or mixes encodings. Save it as UTF-8.");
  }
  return text;
}
