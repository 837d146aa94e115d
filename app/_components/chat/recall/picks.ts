import { z } from "zod";
import type { RecallRequest } from "@/server/memory/recall/recall-schema.ts";

/** One thing that the next message asks to have recalled. */
export const pickSchema = z.object({
  field: z.enum(["queries", "memoryIds", "attachmentIds"]),
  value: z.string(),
  label: z.string(),
});
export type RecallPick = z.infer<typeof pickSchema>;

export function toRecall(picks: readonly RecallPick[] = []): RecallRequest | undefined {
  if (picks.length === 0) return undefined;
  const of = (field: RecallPick["field"]) =>
    picks.filter((pick) => pick.field === field).map(({ value }) => value);
  return { queries: of("queries"), memoryIds: of("memoryIds"), attachmentIds: of("attachmentIds") };
}
