import type { RecallStage, TapeEntry } from "../runs/tape.ts";

export const STAGE_NAMES: Record<RecallStage, string> = {
  pinned: "Pinned facts",
  notes: "Notes",
  summary: "Summary",
  attachment: "Attached files",
  explicit: "Asked for",
  correction: "Corrections",
  auto: "Best matches",
  tool: "The persona's search",
};

/** What each stage of memory added. An attempt reads afresh, except for what its tools had already found. */
export function describeRecall(tape: TapeEntry[], attempt: number) {
  return tape.flatMap((entry) =>
    entry.type === "recall" && (entry.attempt === attempt || entry.data.stage === "tool")
      ? [
          {
            seq: entry.seq,
            name: STAGE_NAMES[entry.data.stage],
            items: entry.data.items,
            note: entry.data.note,
          },
        ]
      : [],
  );
}
