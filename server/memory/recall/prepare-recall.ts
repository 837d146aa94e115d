import type { Preparing } from "../../runs/preparing.ts";
import { autoRecall } from "./auto-recall.ts";
import { explicitRecall } from "./explicit-recall.ts";

/** What was asked for comes first, so that a tight budget drops it last. `from` is the oldest position in the prompt. */
export async function prepareRecall(preparing: Preparing, from: number) {
  const asked = await explicitRecall(preparing);
  const memoryIds = asked.map(({ memory }) => memory.id);
  return [...asked, ...(await autoRecall(preparing, { from, memoryIds }))].map(({ recalled }) => recalled);
}
