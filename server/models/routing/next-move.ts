import type { ModelError, ModelErrorKind } from "../model-error.ts";

/** How the attempts with one model have gone, before the one that has just failed. */
export interface Tries {
  retries: number;
  shrinks: number;
  /** The keys besides this one that have not been tried. */
  keysLeft: number;
}

export interface Patience {
  /** How often the same request may be sent again. */
  retries: number;
  /** The longest `Retry-After` that is waited for. */
  waitMs: number;
  canShrink: boolean;
}

export type Move =
  | { type: "rotate" }
  | { type: "retry"; waitMs: number }
  /** `share` is how much of the refused prompt to keep. */
  | { type: "shrink"; share: number }
  | { type: "leave" };

const BACKOFF_MS = [250, 1000];
/** First a little, for a provider that only counts tokens differently, then a lot, for a window that was set wrong. */
const SHRINK_SHARES = [0.75, 0.5, 0.5, 0.5];
export const ABOUT_THE_KEY: ModelErrorKind[] = ["bad_key", "quota", "forbidden", "rate_limit"];

/** What to do about a failed attempt. `jitter`, from 0 to 1, keeps runs that failed together from returning together. */
export function nextMove(error: ModelError, tries: Tries, patience: Patience, jitter: number): Move {
  if (error.kind === "context_too_long") {
    const share = SHRINK_SHARES[tries.shrinks];
    return share && patience.canShrink ? { type: "shrink", share } : { type: "leave" };
  }
  if (ABOUT_THE_KEY.includes(error.kind) && tries.keysLeft > 0) return { type: "rotate" };
  // A stall has used up the reader's patience already.
  if (!error.retryable || error.kind === "timeout" || tries.retries >= patience.retries)
    return { type: "leave" };
  if ((error.retryAfterMs ?? 0) > patience.waitMs) return { type: "leave" };
  const backoff = BACKOFF_MS[Math.min(tries.retries, BACKOFF_MS.length - 1)] ?? 0;
  return { type: "retry", waitMs: Math.ceil((error.retryAfterMs ?? backoff) + (jitter * backoff) / 2) };
}
