import type { ContextInput } from "../context/index.ts";
import type { Preparing } from "../runs/preparing.ts";

type Stage = (preparing: Preparing) => Promise<Partial<ContextInput>>;

const STAGES: Stage[] = [];

/** All that a persona remembers for one reply. Each stage puts what it added on the tape. */
export async function prepareMemory(preparing: Preparing): Promise<Partial<ContextInput>> {
  return Object.assign({}, ...(await Promise.all(STAGES.map((stage) => stage(preparing)))));
}
