import { z } from "zod";

/** How many messages a stretch has. The first starts at position 0, the second at this one, and so on. */
export const STRETCH = 50;

export const stretchSchema = z.object({ id: z.uuid(), index: z.int().min(0).max(10_000_000) });
