import { TroupeError } from "../../errors.ts";
import { excerpt } from "../../text.ts";
import type { Tier } from "./command-schema.ts";
import { runProgram } from "./run-program.ts";

/** Why a tier cannot work on this machine, found by trying it: bubblewrap is often installed but not permitted. */
export async function tierProblem(tier: Tier, dataDir: string, signal: AbortSignal) {
  try {
    const limits = { tier, dataDir, seconds: 10, memoryMb: 64 };
    const { status, output } = await runProgram({ path: "/bin/sh", args: ["-c", ":"] }, limits, signal);
    if (status === 0) return null;
    const remedy = tier === "C" ? " The system or container must allow user namespaces." : "";
    return `Tier ${tier} is not available: a trial run failed (${excerpt(output, 200) || `status ${status}`}).${remedy}`;
  } catch (error) {
    if (error instanceof TroupeError) return error.message;
    throw error;
  }
}
