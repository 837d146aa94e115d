import { TroupeError } from "../../errors.ts";
import { MAX_JSON_DEPTH, requireAtMost } from "../limits.ts";
import type { Report } from "../report.ts";

export type JsonObject = Record<string, unknown>;

export const isObject = (value: unknown): value is JsonObject =>
  typeof value === "object" && value !== null && !Array.isArray(value);

export const objectOr = (value: unknown): JsonObject => (isObject(value) ? value : {});

/** Code that copies objects can be subverted through these, and the dashboard's transport refuses them. */
const UNSAFE_KEYS = ["__proto__", "constructor", "prototype"];

const MAX_VALUES = 3_000_000;

/** Parses JSON into values that are safe to store. `what` opens the message of a failure. */
export function parseJson(text: string, report: Report, what = "That file"): unknown {
  checkNesting(text);
  let value: unknown;
  try {
    // Editors leave marks and end-of-file characters around the text.
    value = JSON.parse(text.trim().replace(/(?<![\0\cZ])[\0\cZ]+$/, ""));
  } catch (cause) {
    throw new TroupeError("invalid", `${what} ${describeFault(text, cause)}`, { cause });
  }
  return clean(value, report);
}

function describeFault(text: string, error: unknown): string {
  const message = error instanceof Error ? error.message : "";
  const position = Number(/at position (\d+)/.exec(message)?.[1]);
  if (message.includes("end of JSON") || position >= text.trim().length) {
    return "is cut short: its JSON ends too early. Download or export it again.";
  }
  const place = /\(line (\d+) column (\d+)\)/.exec(message);
  const fault = message
    .replace(/ (in JSON )?at position.*| is not valid JSON$/s, "")
    .replace(/[\s\p{Cc}]+/gu, " ");
  const where = place && text.includes("\n") ? ` at line ${place[1]}, column ${place[2]}` : "";
  return `is not valid JSON${where} (${fault.toWellFormed()}). Mend it, or export it again.`;
}

/** Runs before the parser, which would build whatever it is given. */
function checkNesting(text: string) {
  let depth = 0;
  let values = 0;
  let inString = false;
  for (let at = 0; at < text.length; at++) {
    const character = text[at];
    if (character === '"') inString = !inString;
    else if (inString) at += character === "\\" ? 1 : 0;
    else if (character === ",") requireAtMost(MAX_VALUES, ++values, "values");
    else if (character === "}" || character === "]") depth--;
    else if (character === "{" || character === "[") {
      requireAtMost(MAX_VALUES, ++values, "values");
      if (++depth > MAX_JSON_DEPTH) {
        throw new TroupeError(
          "too_large",
          `That file's JSON is nested more than ${MAX_JSON_DEPTH} levels deep. Export it again without the data of extensions.`,
        );
      }
    }
  }
}

function storable(text: string, report: Report): string {
  if (!text.includes("\0") && text.isWellFormed()) return text;
  report.changed("Characters that cannot be stored, such as NUL, were removed or replaced.");
  return text.replaceAll("\0", "").toWellFormed();
}

function clean(value: unknown, report: Report): unknown {
  if (typeof value === "string") return storable(value, report);
  if (typeof value === "number") return Number.isFinite(value) ? value + 0 : null;
  if (Array.isArray(value)) return value.map((item) => clean(item, report));
  if (!isObject(value)) return value;
  const cleaned: JsonObject = {};
  for (const [written, item] of Object.entries(value)) {
    const key = storable(written, report);
    if (UNSAFE_KEYS.includes(key)) report.changed(`A field named ${key} was removed, because it is unsafe.`);
    else cleaned[key] = clean(item, report);
  }
  return cleaned;
}

export const jsonBytes = (value: unknown): Uint8Array => Buffer.from(`${JSON.stringify(value, null, 2)}\n`);
