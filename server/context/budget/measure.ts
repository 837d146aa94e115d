import type { World } from "../input.ts";
import type { ContextItem, Draft, ItemMedia } from "../item.ts";
import { isImage, mediaNote } from "../providers/resolve-media.ts";
import { systemNote } from "../text/system-note.ts";

/** The role markers around a message. */
const FRAMING = 4;
const TOOL_CALL_FRAMING = 16;
/** Anthropic's rule, which is the dearest of the large providers'. Larger images are scaled down. */
const PIXELS_A_TOKEN = 750;
const MIN_IMAGE_TOKENS = 258;
const MAX_IMAGE_TOKENS = 1600;

export type Measure = (item: Draft) => ContextItem;

export function measurer(countTokens: World["countTokens"], vision = true): Measure {
  return (item) => {
    const isNote = item.role === "system" && item.zone !== "system";
    let tokens = FRAMING + countTokens(isNote ? systemNote(item.text) : item.text);
    for (const file of item.media ?? []) {
      tokens += countTokens(mediaNote(file, file.withheld ?? "unreadable"));
      if (vision && isImage(file) && !file.withheld) tokens += imageTokens(file);
    }
    for (const { name, input, output } of item.toolCalls ?? []) {
      tokens += TOOL_CALL_FRAMING + countTokens(name + JSON.stringify(input)) + countTokens(output);
    }
    return { ...item, tokens, cacheBoundary: false };
  };
}

function imageTokens({ width, height }: ItemMedia): number {
  if (!width || !height) return MAX_IMAGE_TOKENS;
  return Math.min(MAX_IMAGE_TOKENS, Math.max(MIN_IMAGE_TOKENS, Math.ceil((width * height) / PIXELS_A_TOKEN)));
}
