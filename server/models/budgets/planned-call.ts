import type { modelCalls } from "../../../db/schema/index.ts";
import type { PaidModel } from "./needs.ts";
import type { Payer } from "./payer.ts";

export interface PlannedCall {
  payer: Payer;
  purpose: typeof modelCalls.$inferInsert.purpose;
  model: PaidModel & { id: string | null };
  /** As Troupe counts the prompt, which may be less than the provider will. */
  inputTokens: number;
  /** How many the prompt shows to the model. */
  images?: number;
  /** Reasoning included. */
  maxOutputTokens: number;
  /** It is refused at once, where it would otherwise wait for other calls' reservations. */
  impatient?: boolean;
}

/** A person's direct question is answered outside any run, and is a reply all the same. */
export const isReply = ({ purpose, payer }: PlannedCall) =>
  purpose === "reply" || (purpose === "ask" && Boolean(payer.personId) && !payer.runId);
