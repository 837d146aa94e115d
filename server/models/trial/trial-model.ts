/** The small model that runs without a key. Plain data, so the browser can import it. */
export const TRIAL = {
  /** Its maker's page on Hugging Face. The licence is Apache 2.0. */
  repository: "HuggingFaceTB/SmolLM2-135M-Instruct",
  /** The warning is part of the name, so that it shows wherever the model does. */
  name: "SmolLM2 135M (trial, low quality)",
  providerName: "This machine",
  /** It marks the connection, and is never contacted: no name under `.invalid` can exist. */
  address: "http://trial-model.invalid/v1",
  megabytes: 271,
  contextWindow: 2048,
  maxOutputTokens: 160,
} as const;

export const isTrial = ({ kind, baseUrl }: { kind: string; baseUrl: string | null }) =>
  kind === "openai-compatible" && baseUrl === TRIAL.address;
