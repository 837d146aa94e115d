import { z } from "zod";

export const topicSchema = z.enum([
  "settings",
  "staff",
  "personas",
  "presets",
  "lorebooks",
  "stickers",
  "models",
  "bot",
  "inspected_private_run",
]);

export type Topic = z.infer<typeof topicSchema>;
