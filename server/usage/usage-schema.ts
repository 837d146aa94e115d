import { z } from "zod";

export const PERIODS = ["today", "7d", "30d", "month", "last-month", "90d", "year", "custom"] as const;
export const GROUPINGS = ["server", "persona", "model", "person", "purpose"] as const;
export const PURPOSES = ["reply", "api", "summary", "label", "facts", "embedding", "ask", "test"] as const;

/** Whose key paid: the owner's, or a server's own. */
export const PURSES = ["owner", "server"] as const;

export type Period = (typeof PERIODS)[number];
export type Grouping = (typeof GROUPINGS)[number];
export type Purpose = (typeof PURPOSES)[number];
export type Purse = (typeof PURSES)[number];

const day = z.iso
  .date("Write a date as year, month and day, such as 2026-03-31.")
  .refine((date) => date >= "2000" && date < "3000", "Pick a date between the years 2000 and 2999.");

const id = z.uuid("That filter does not hold a valid id. Clear the filters and choose again.");

export const usageFilterSchema = z.object({
  period: z.enum(PERIODS).default("30d"),
  /** The first and last day of a custom period. */
  from: day.optional(),
  to: day.optional(),
  /** Without it, the whole installation. */
  spaceId: id.optional(),
  personaId: id.optional(),
  personId: id.optional(),
  /** By name, which outlives the model's place in the catalogue. */
  model: z
    .string()
    .max(500)
    .refine((name) => !name.includes("\0"), "No model has that name. Clear the filters and choose again.")
    .optional(),
  purpose: z.enum(PURPOSES).optional(),
  purse: z.enum(PURSES).optional(),
});

export const usageReportSchema = usageFilterSchema.extend({ by: z.enum(GROUPINGS).default("model") });

export type UsageFilter = z.infer<typeof usageFilterSchema>;
