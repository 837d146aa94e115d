import { z } from "zod";

export const PACE_SCALE = { min: 0.25, max: 3, step: 0.25 };

const outOfRange = `Choose a pace from ${PACE_SCALE.min} to ${PACE_SCALE.max}.`;

export const pacingSchema = z.object({
  enabled: z.boolean(),
  /** Multiplies every wait. */
  scale: z.number(outOfRange).min(PACE_SCALE.min, outOfRange).max(PACE_SCALE.max, outOfRange),
});

export type Pacing = z.infer<typeof pacingSchema>;

export const NO_PACING: Pacing = { enabled: false, scale: 1 };
