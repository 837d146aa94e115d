import type { ContextInput } from "../../context/index.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { autoRecall } from "./auto-recall.ts";
import { explicitRecall } from "./explicit-recall.ts";
import { recallCorrections } from "./recall-corrections.ts";

/** What was asked for comes first, so that a tight budget drops it last. `from` is the oldest position in the prompt. */
export async function prepareRecall(
  preparing: Preparing,
  from: number,
  { summary, pinned = [] }: Pick<ContextInput, "summary" | "pinned">,
) {
  const earlier = [summary?.text ?? "", ...pinned.map(({ text }) => text)];
  const sure = [...(await explicitRecall(preparing)), ...(await recallCorrections(preparing, from, earlier))];
  const memoryIds = sure.map(({ memory }) => memory.id);
  return [...sure, ...(await autoRecall(preparing, { from, memoryIds }))].map(({ recalled }) => recalled);
}
