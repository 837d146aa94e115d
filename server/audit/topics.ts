import { z } from "zod";
import { auditEntries } from "../../db/schema/index.ts";

export const topicSchema = z.enum(auditEntries.action.enumValues);

export type Topic = z.infer<typeof topicSchema>;
