import type { Json } from "../../db/schema/message-details.ts";
import { storable } from "../text.ts";
import { type Place, scanString } from "./scan-string.ts";

export interface Scanned {
  value: Json;
  /** The offset after the last character that was read. */
  end: number;
  /** False if the text ended, or stopped making sense, before the closing bracket. */
  closed: boolean;
}

const MAX_DEPTH = 64;
const GAP = /(?:[\s,]|\/\/.*)*/y;
const COLON = /\s*:\s*/y;
const BARE_KEY = /[\p{L}_][\p{L}\p{N}_]*/uy;
const NUMBER = /-?\d+(?:\.\d+)?(?:e[+-]?\d+)?(?=\s*(?:[,}\]\n]|$))/iy;
const BARE_WORDS = /[\p{L}][^,{}[\]"\n]*(?=[,}\]\n])/uy;
const LITERAL = /(?:true|false|null|none)(?=\s*(?:[,}\]\n]|$))/iy;

/**
 * Reads the object or array that opens at `start`, as far as it goes. It forgives what models get wrong: stray or
 * missing commas, single quotes, bare keys, comments, and quotes or line breaks inside a string. A string that it
 * has read from part of a text only ever grows with the rest, so it can be shown as it arrives.
 */
export function scanJson(text: string, start: number): Scanned {
  let at = start;
  let broken = false;

  function take(pattern: RegExp) {
    pattern.lastIndex = at;
    const match = pattern.exec(text)?.[0];
    at += match?.length ?? 0;
    return match;
  }

  function quoted(place: Place) {
    if (text[at] !== '"' && text[at] !== "'") return undefined;
    const { value, end } = scanString(text, at, place);
    at = end;
    return storable(value);
  }

  function members(closer: string, readOne: () => boolean) {
    at++;
    while (!broken) {
      take(GAP);
      if (text[at] === closer) return void at++;
      if (!readOne()) broken = true;
    }
  }

  function object(depth: number) {
    const entries = new Map<string, Json>();
    members("}", () => {
      const key = quoted("key") ?? take(BARE_KEY);
      const read = key !== undefined && take(COLON) ? value("object", depth) : undefined;
      if (key === undefined || read === undefined) return false;
      // The first stands, since it may have been shown already.
      if (!entries.has(key)) entries.set(key, read);
      return true;
    });
    return Object.fromEntries(entries);
  }

  function array(depth: number) {
    const items: Json[] = [];
    members("]", () => {
      const read = value("array", depth);
      return read !== undefined && items.push(read) > 0;
    });
    return items;
  }

  function value(place: Place, depth: number): Json | undefined {
    if (depth >= MAX_DEPTH) return undefined;
    if (text[at] === "{") return object(depth + 1);
    if (text[at] === "[") return array(depth + 1);
    const literal = take(LITERAL)?.toLowerCase();
    if (literal) return literal === "true" || (literal === "false" ? false : null);
    const number = take(NUMBER);
    if (number) return Number.isFinite(Number(number)) ? Number(number) : null;
    return quoted(place) ?? (place === "object" ? take(BARE_WORDS)?.trim() : undefined);
  }

  const read = value("array", 0) ?? null;
  return { value: read, end: at, closed: !broken };
}
