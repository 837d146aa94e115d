import type { FilePart, ModelMessage, SystemModelMessage, TextPart } from "ai";
import type { ToolCall } from "../item.ts";
import type { Block, Turn } from "./merge-turns.ts";
import type { ModelRules } from "./model-rules.ts";

type Breakpoints = ModelRules["breakpoints"];
type Marked = Pick<TextPart, "providerOptions">;

const EPHEMERAL = { type: "ephemeral" };
const GAP = "\n\n";

export function toInstructions(texts: readonly string[], breakpoints: Breakpoints): SystemModelMessage[] {
  if (texts.length === 0) return [];
  const content = texts.join(GAP);
  return [{ role: "system", content, ...markWhole(content, breakpoints) }];
}

export function toModelMessages(turn: Turn, breakpoints: Breakpoints): ModelMessage[] {
  const wanted = turn.blocks.some((block) => block.breakpoint) ? breakpoints : null;
  const text = joinText(turn.blocks);
  if (turn.toolCalls) return toolMessages(text, turn.toolCalls, wanted);
  if (turn.role !== "user") return [{ role: turn.role, content: text, ...markWhole(text, wanted) }];

  const hasImages = turn.blocks.some((block) => block.images?.length);
  if (!hasImages && (!breakpoints || turn.blocks.length === 1)) {
    return [{ role: "user", content: wanted ? [{ type: "text", text, ...markWhole(text, wanted) }] : text }];
  }
  // Each item stays a part of its own, because a cached prefix is found again only where a part ends.
  return [{ role: "user", content: turn.blocks.flatMap((block, i) => userParts(block, i, breakpoints)) }];
}

function userParts(block: Block, index: number, breakpoints: Breakpoints): (TextPart | FilePart)[] {
  // The gap leads the part rather than trailing the one before, whose bytes may already be cached.
  const text = index === 0 ? block.text : GAP + block.text;
  const images = (block.images ?? []).map((image): FilePart => ({ type: "file", ...image }));
  const parts = [{ type: "text", text } as const, ...images];
  return parts.map((part) =>
    block.breakpoint && part === parts.at(-1) ? { ...part, ...mark(breakpoints) } : part,
  );
}

function toolMessages(text: string, calls: readonly ToolCall[], breakpoints: Breakpoints): ModelMessage[] {
  const requests = calls.map(({ id, name, input, providerOptions }) => ({
    type: "tool-call" as const,
    toolCallId: id,
    toolName: name,
    input,
    ...(providerOptions && { providerOptions }),
  }));
  const results = calls.map((call) => ({
    type: "tool-result" as const,
    toolCallId: call.id,
    toolName: call.name,
    output: { type: "text" as const, value: call.output },
    ...(call === calls.at(-1) && markWhole(call.output, breakpoints)),
  }));
  return [
    { role: "assistant", content: text ? [{ type: "text", text }, ...requests] : requests },
    { role: "tool", content: results },
  ];
}

function joinText(blocks: readonly Block[]): string {
  return blocks
    .map((block) => block.text)
    .filter((text) => text.trim() !== "")
    .join(GAP);
}

function mark(breakpoints: Breakpoints): Marked {
  if (breakpoints === "anthropic") return { providerOptions: { anthropic: { cacheControl: EPHEMERAL } } };
  return breakpoints ? { providerOptions: { openaiCompatible: { cache_control: EPHEMERAL } } } : {};
}

/**
 * OpenRouter reads breakpoints from content parts, but the SDK flattens a message of one text to a string.
 * It lays provider options over the message, so those restore the part.
 */
function markWhole(text: string, breakpoints: Breakpoints): Marked {
  if (breakpoints !== "openrouter") return mark(breakpoints);
  return {
    providerOptions: { openaiCompatible: { content: [{ type: "text", text, cache_control: EPHEMERAL }] } },
  };
}
