import { backfill } from "../conversations/backfill.ts";
import type { Services } from "../services.ts";
import type { RunSetting } from "./load-run-setting.ts";
import { PlatformError } from "./platform.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

const PATIENCE_MS = 5000;

/** A reply with less history is better than none, so a platform's failure or silence here is only noted. */
export async function fillGaps(
  services: Services,
  setting: RunSetting,
  tape: TapeRecorder,
  signal: AbortSignal,
) {
  try {
    const messages = await backfill(
      services,
      setting,
      AbortSignal.any([signal, AbortSignal.timeout(PATIENCE_MS)]),
    );
    if (messages > 0) tape.record({ type: "backfill", data: { messages } });
  } catch (error) {
    if (!(error instanceof PlatformError) || signal.aborted) throw error;
    const problem = `Earlier messages could not be fetched. ${error.message}`;
    tape.record({ type: "warning", data: { problem } });
  }
}
