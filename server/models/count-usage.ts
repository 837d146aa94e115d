import type { LanguageModelUsage } from "ai";
import type { ResolvedItem } from "../context/index.ts";
import type { Usage } from "./usage.ts";

const TOKENS_PER_MESSAGE = 4;
const TOKENS_PER_IMAGE = 1000;

/** Null if the server reported nothing. No prompt is empty, so zero means the same. */
export function reportedUsage(usage: LanguageModelUsage): Usage | null {
  if (!usage.inputTokens) return null;
  // Some OpenAI-compatible servers, such as xAI's, leave the reasoning out of the completion but not of the total.
  const total = usage.raw?.total_tokens;
  const beyondPrompt = typeof total === "number" ? total - usage.inputTokens : 0;
  return {
    inputTokens: usage.inputTokens,
    outputTokens: Math.max(usage.outputTokens ?? 0, beyondPrompt),
    cacheReadTokens: usage.inputTokenDetails.cacheReadTokens ?? 0,
    cacheWriteTokens: usage.inputTokenDetails.cacheWriteTokens ?? 0,
    reasoningTokens: usage.outputTokenDetails.reasoningTokens ?? 0,
    estimated: false,
  };
}

/** Items from `buildContext` come measured; plain ones are counted here. */
export async function estimateUsage(
  items: readonly ResolvedItem[],
  { text, reasoning }: { text: string; reasoning: string },
): Promise<Usage> {
  // The vocabulary is large, and most servers report their usage.
  const { countTokens } = await import("gpt-tokenizer/encoding/o200k_base");
  // In slices, because the time for one unbroken word grows with the square of its length.
  const count = (text: string) =>
    (text.match(/.{1,1000}/gs) ?? []).reduce(
      (sum, slice) => sum + countTokens(slice, { disallowedSpecial: new Set() }),
      0,
    );
  const measure = (item: ResolvedItem) =>
    item.tokens || TOKENS_PER_MESSAGE + count(item.text) + (item.images?.length ?? 0) * TOKENS_PER_IMAGE;

  const reasoningTokens = count(reasoning);
  return {
    inputTokens: items.reduce((sum, item) => sum + measure(item), 0),
    outputTokens: count(text) + reasoningTokens,
    cacheReadTokens: 0,
    cacheWriteTokens: 0,
    reasoningTokens,
    estimated: true,
  };
}
