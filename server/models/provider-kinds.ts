export const PROVIDER_KINDS = ["openai-compatible", "openai", "anthropic", "google"] as const;

export type ProviderKind = (typeof PROVIDER_KINDS)[number];
