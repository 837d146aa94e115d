import { TroupeError } from "../errors.ts";
import { followRun } from "../runs/follow-run.ts";
import type { Services } from "../services.ts";

/** What its person should be told, if a limit stops this run before it has written anything. */
export async function stoppedByLimit(services: Services, runId: string, signal: AbortSignal) {
  try {
    for await (const progress of followRun(services, runId, signal)) {
      if (progress.type === "end") return progress.run.notice?.text;
      if (progress.type !== "idle") break;
    }
  } catch (error) {
    // The run may have been erased, or Troupe may be stopping.
    if (!(error instanceof TroupeError || signal.aborted)) throw error;
  }
  return undefined;
}
