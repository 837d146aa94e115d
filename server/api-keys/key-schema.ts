import { z } from "zod";
import { requiredText } from "../text.ts";

export const newKeySchema = z.object({
  spaceId: z.uuid(),
  name: requiredText(60, "Name the key after what will use it."),
  role: z.enum(["member", "moderator", "admin"], "Choose member, moderator or admin.").default("member"),
  /** Null for a key that never expires. */
  days: z
    .int("Give a whole number of days.")
    .min(1, "A key lasts at least a day.")
    .max(3650, "A key lasts at most 3,650 days. Leave this out for one that never expires.")
    .nullable()
    .default(null),
});

export type NewKey = z.infer<typeof newKeySchema>;
