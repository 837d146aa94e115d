import type { Json } from "../../db/schema/message-details.ts";
import { type Scanned, scanJson } from "./scan-json.ts";

export interface FoundJson extends Scanned {
  start: number;
}

// Each failed start is read again from the next, so a text of nothing but brackets must not take for ever.
const MAX_STARTS = 50;

/** Each object or array in a text, in order. Brackets in prose, such as "[1]" or "{{user}}", are passed over. */
export function* findJson(text: string): Generator<FoundJson> {
  const opening = /\{(?=\s*(?:["'}]|\/\/|[\p{L}_][\p{L}\p{N}_]*\s*(?::|$)|$))|\[/gu;
  for (let starts = 0; starts < MAX_STARTS; starts++) {
    const start = opening.exec(text)?.index;
    if (start === undefined) return;
    const scanned = scanJson(text, start);
    if (Array.isArray(scanned.value) && !isMeantAsArray(text, start, scanned)) continue;
    yield { ...scanned, start };
    opening.lastIndex = Math.max(scanned.end, start + 1);
  }
}

function isMeantAsArray(text: string, start: number, { end, closed }: Scanned) {
  if (!closed && end < text.trimEnd().length) return false;
  const ownsItsLines =
    /(?:^|\n|```(?:json)?)[ \t]*$/i.test(text.slice(0, start)) &&
    /^[ \t]*(?:$|\r?\n|```)/.test(text.slice(end));
  return ownsItsLines || /^\[\s*["{]/.test(text.slice(start));
}

/**
 * The JSON in what a model wrote: bare, in a fence, among prose, or cut off before its end. Undefined if there is
 * none. A lone number or word is prose.
 */
export function readJson(text: string): Json | undefined {
  for (const { value, start, end, closed } of findJson(text)) {
    const isEmpty = Object.keys(value ?? {}).length === 0;
    const isAll = closed && text.trim().length === end - start;
    if (isAll || (!isEmpty && (closed || /^[\s`]*$/.test(text.slice(end))))) return value;
  }
  return undefined;
}
