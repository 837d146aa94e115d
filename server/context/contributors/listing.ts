import type { Remembered } from "../input.ts";
import { type Draft, draft, mergeSources } from "../item.ts";
import type { ContextTag } from "../layout.ts";
import { asData } from "../text/as-data.ts";

/** A heading over entries that are data: their macros stay unexpanded, and they cannot pose as anyone. */
export function listing(
  tag: ContextTag,
  heading: string,
  entries: readonly Remembered[],
  details?: Partial<Draft>,
): Draft[] {
  const filled = entries.filter((entry) => entry.text.trim() !== "");
  if (filled.length === 0) return [];
  const text = [heading, ...filled.map((entry) => `- ${asData(entry.text)}`)].join("\n");
  return [draft(tag, text, { sources: mergeSources(filled.map((entry) => entry.sources)), ...details })];
}
