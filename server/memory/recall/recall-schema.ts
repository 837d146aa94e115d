import { z } from "zod";
import { requiredText } from "../../text.ts";

export const MOST_ASKED = { queries: 4, memoryIds: 20, attachmentIds: 4 };

const upTo = (max: number, what: string) => [max, `Name at most ${max} ${what} to recall.`] as const;

/** What a message asks to have recalled for its reply. */
export const recallSchema = z.strictObject({
  queries: z
    .array(requiredText(500, "A query needs some words."))
    .max(...upTo(MOST_ASKED.queries, "queries"))
    .optional(),
  memoryIds: z
    .array(z.uuid())
    .max(...upTo(MOST_ASKED.memoryIds, "memories"))
    .optional(),
  attachmentIds: z
    .array(z.uuid())
    .max(...upTo(MOST_ASKED.attachmentIds, "attachments"))
    .optional(),
});
export type RecallRequest = z.infer<typeof recallSchema>;
