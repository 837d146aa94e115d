import type { ProviderAccess } from "../model-target.ts";
import { OWN_ADDRESSES } from "../provider-kinds.ts";

export type Destination = Pick<ProviderAccess, "kind" | "baseUrl">;

export const addressOf = ({ kind, baseUrl }: Destination) =>
  (baseUrl || OWN_ADDRESSES[kind] || "").replace(/\/+$/, "");

const compatible = (name: string, baseUrl: string) => ({ name, kind: "openai-compatible" as const, baseUrl });

/**
 * Where a server's own key may go without the owner's say. No admin controls these names or their certificates,
 * and `providerFetch` follows no redirect, so none of them can lead to a private address.
 */
export const PUBLIC_PROVIDERS: readonly (Destination & { name: string })[] = [
  compatible("OpenRouter", "https://openrouter.ai/api/v1"),
  { name: "OpenAI", kind: "openai", baseUrl: null },
  { name: "Anthropic", kind: "anthropic", baseUrl: null },
  { name: "Google", kind: "google", baseUrl: null },
  compatible("DeepSeek", "https://api.deepseek.com/v1"),
  compatible("Groq", "https://api.groq.com/openai/v1"),
  compatible("Mistral", "https://api.mistral.ai/v1"),
  compatible("Together", "https://api.together.xyz/v1"),
  compatible("xAI", "https://api.x.ai/v1"),
];

/** The whole address must match, so that an admin cannot reach another path of an offered host. */
export const isAmong = (destinations: readonly Destination[], wanted: Destination) =>
  destinations.some((one) => one.kind === wanted.kind && addressOf(one) === addressOf(wanted));

/** Names a model at a host. A price that was entered for one must not pass to whatever takes its place. */
export const pricedAs = (destination: Destination, modelName: string) =>
  `${URL.parse(addressOf(destination))?.hostname} ${modelName}`;
