/** What one call to a model used, in tokens. */
export interface Usage {
  /** The whole prompt, cached tokens included. */
  inputTokens: number;
  /** Everything the model wrote, reasoning included. */
  outputTokens: number;
  cacheReadTokens: number;
  cacheWriteTokens: number;
  reasoningTokens: number;
  /** True when Troupe did the counting, because the call was stopped or the server reported nothing. */
  estimated: boolean;
}
