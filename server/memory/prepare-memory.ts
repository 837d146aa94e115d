import type { ContextInput } from "../context/index.ts";
import type { Preparing } from "../runs/preparing.ts";
import { preparePinned } from "./facts/prepare-pinned.ts";
import { prepareNotes } from "./notes/prepare-notes.ts";
import { prepareSummary } from "./summaries/prepare-summary.ts";

type Stage = (preparing: Preparing) => Promise<Partial<ContextInput>>;

const STAGES: Stage[] = [preparePinned, prepareNotes, prepareSummary];

/** All that a persona remembers for one reply. Each stage puts what it added on the tape. */
export async function prepareMemory(preparing: Preparing): Promise<Partial<ContextInput>> {
  return Object.assign({}, ...(await Promise.all(STAGES.map((stage) => stage(preparing)))));
}
