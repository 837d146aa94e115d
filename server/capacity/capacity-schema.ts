import { z } from "zod";
import { wholeNumber } from "../settings/settings-schema.ts";

export const capacitySchema = z.object({
  atOncePerWorker: wholeNumber(1, 10_000),
  waitingPerSpace: wholeNumber(1, 100_000),
  waitingInAll: wholeNumber(1, 100_000),
  /** 0 until the limits are first saved. */
  version: z.int().min(0),
});

export type Capacity = z.infer<typeof capacitySchema>;

export const DEFAULT_CAPACITY: Capacity = {
  atOncePerWorker: 500,
  waitingPerSpace: 500,
  waitingInAll: 5000,
  version: 0,
};
