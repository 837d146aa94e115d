import { TroupeError } from "../errors.ts";
import { describeSilence, type SilenceReason } from "./silence-reasons.ts";

/** A silence, for someone who is waiting for an answer to a request. */
export function refusedBy(silence: SilenceReason) {
  const limited = silence === "too_fast" || silence === "too_many_waiting";
  return new TroupeError(limited ? "rate_limited" : "conflict", describeSilence(silence));
}
