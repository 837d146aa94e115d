import { costOf } from "../price.ts";
import type { Usage } from "../usage.ts";
import type { RoutedModel } from "./route.ts";

/** By model id, how many tokens of this conversation's prompt its provider is likely to have cached still. */
export type WarmCaches = ReadonlyMap<string, number>;

/** What a call of this size would cost on a model, with its cache as it stands. Null if it has no price. */
export function expectedCost(
  { id, price }: Pick<RoutedModel, "id" | "price">,
  { inputTokens, outputTokens }: Pick<Usage, "inputTokens" | "outputTokens">,
  warm: WarmCaches,
) {
  if (!price) return null;
  const cacheReadTokens = Math.min(inputTokens, warm.get(id) ?? 0);
  const cacheWriteTokens = price.cacheWrite > price.input ? inputTokens - cacheReadTokens : 0;
  return costOf({ inputTokens, outputTokens, cacheReadTokens, cacheWriteTokens }, price);
}
