import type { ContextItem } from "../item.ts";
import { mediaNote } from "../providers/resolve-media.ts";
import type { Measure } from "./measure.ts";

/** Enough for a speaker's label and a few words. */
const MIN_CHARACTERS = 48;

/** The most of an item that fits in `maxTokens`, or else the least that is left of it. */
export function shorten(item: ContextItem, maxTokens: number, measure: Measure): ContextItem {
  const smallest = measure(cut(item, MIN_CHARACTERS));
  if (smallest.tokens > maxTokens && item.media) {
    const { media, ...rest } = item;
    const text = [item.text, ...media.map((file) => mediaNote(file, "hidden"))].join("\n");
    const described = measure({ ...rest, text, shortened: true });
    return described.tokens <= maxTokens ? described : shorten(described, maxTokens, measure);
  }

  let best = smallest;
  let fits = MIN_CHARACTERS;
  let tooLong = 1 + Math.max(item.text.length, ...(item.toolCalls ?? []).map((call) => call.output.length));
  // Within a sixteenth is near enough, and spares most of the counting.
  while (tooLong - fits > 1 + fits / 16) {
    const length = Math.floor((fits + tooLong) / 2);
    const candidate = measure(cut(item, length));
    if (candidate.tokens > maxTokens) tooLong = length;
    else [best, fits] = [candidate, length];
  }
  return best;
}

function cut(item: ContextItem, length: number): ContextItem {
  const toolCalls = item.toolCalls?.map((call) => ({ ...call, output: cutMiddle(call.output, length) }));
  return { ...item, text: cutMiddle(item.text, length), shortened: true, ...(toolCalls && { toolCalls }) };
}

/** The question is usually at the start or the end of a long paste. */
function cutMiddle(text: string, length: number): string {
  if (text.length <= length) return text;
  const tail = Math.floor((length - MIN_CHARACTERS) / 3);
  return `${text.slice(0, length - tail)} […cut…] ${text.slice(text.length - tail)}`.toWellFormed();
}
