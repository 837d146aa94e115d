import { z } from "zod";
import { requiredText } from "../text.ts";

export const REASON_LENGTH = 300;

/** How many of a persona's entries a prompt holds. */
export const MOST_IN_A_PROMPT = 20;

export const feedbackSchema = z.object({
  kind: z.enum(["reward", "punish"]),
  reason: requiredText(REASON_LENGTH, "Give a reason, so that the persona knows what is meant."),
});

export type Feedback = z.infer<typeof feedbackSchema>;
