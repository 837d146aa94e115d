export const PROVIDER_KINDS = ["openai-compatible", "openai", "anthropic", "google"] as const;

export type ProviderKind = (typeof PROVIDER_KINDS)[number];

export const OWN_ADDRESSES = {
  "openai-compatible": null,
  openai: "https://api.openai.com/v1",
  anthropic: "https://api.anthropic.com/v1",
  google: "https://generativelanguage.googleapis.com/v1beta",
};
