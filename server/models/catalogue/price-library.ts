import type { ModelPrice } from "@pydantic/genai-prices";
import type { ProviderAccess } from "../model-target.ts";
import type { Price, Rates } from "../price.ts";
import { addressOf } from "./addresses.ts";

export interface KnownModel {
  price: Price | null;
  contextWindow: number | null;
}

const UNKNOWN: KnownModel = { price: null, contextWindow: null };

/**
 * What the bundled price library says of a chat or embedding model. Only the address picks the provider,
 * since a model of the same name elsewhere, such as on the owner's own machine, is not billed alike.
 */
export async function lookUpModel(
  provider: Pick<ProviderAccess, "kind" | "baseUrl">,
  modelId: string,
  timestamp = new Date(),
): Promise<KnownModel> {
  const providerApiUrl = addressOf(provider);
  if (!providerApiUrl.startsWith("https://")) return UNKNOWN;
  // A megabyte of data, which an installation with local models never needs.
  const { calcPrice } = await import("@pydantic/genai-prices");
  const match = calcPrice({}, modelId.replace(/^models\//, ""), { providerApiUrl, timestamp });
  if (!match) return UNKNOWN;
  return { price: toPrice(match.model_price), contextWindow: match.model.context_window ?? null };
}

function toPrice(listed: ModelPrice): Price | null {
  // The library lists nothing for a free model, and other units for one that is not billed by the token.
  if (listed.input_mtok === undefined && Object.keys(listed).length > 0) return null;
  const starts = Object.values(listed).flatMap((rate) =>
    typeof rate === "object" ? rate.tiers.map(({ start }) => start) : [],
  );
  const rates = ratesOf(listed, false);
  return starts.length > 0
    ? { ...rates, long: { ...ratesOf(listed, true), above: Math.min(...starts) } }
    : rates;
}

/** With several tiers the last stands for all, so that a cost is never too low. */
function ratesOf(listed: ModelPrice, long: boolean): Rates {
  function rate(key: string) {
    const value = listed[key];
    return typeof value === "object" ? ((long ? value.tiers.at(-1)?.price : null) ?? value.base) : value;
  }
  const input = rate("input_mtok") ?? 0;
  return {
    input,
    output: rate("output_mtok") ?? 0,
    cacheRead: rate("cache_read_mtok") ?? input,
    cacheWrite: rate("cache_write_mtok") ?? input,
  };
}
