import { z } from "zod";

export const laneSchema = z.enum(["human", "system"]);

/** `human` is the talk with the characters, and `system` that with a story's guide. */
export type Lane = z.infer<typeof laneSchema>;
