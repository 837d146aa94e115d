import { TroupeError } from "../errors.ts";
import { logFailure } from "../log-failure.ts";
import type { Services } from "../services.ts";
import { closedBecause } from "./admit.ts";
import { loadRunSetting } from "./load-run-setting.ts";
import { postFailureNotice, postReply, type Reply } from "./outbox.ts";
import { prepareTurn } from "./prepare-turn.ts";
import { moveRun, type Run, type RunOutcome } from "./run-state.ts";
import { showTyping } from "./show-typing.ts";
import { describeSilence } from "./silence-reasons.ts";
import { STOPPED, watchForStop } from "./stop-runs.ts";
import { streamReply } from "./stream-reply.ts";
import { recordTape, type TapeRecorder } from "./tape-recorder.ts";

// A run that keeps bringing its process down must not hold up its conversation for ever.
const MAX_ATTEMPTS = 5;

interface Ending extends RunOutcome {
  state: "done" | "failed" | "cancelled";
  reply?: Reply;
  /** The people there should be told that no reply is coming. */
  notice?: boolean;
}

/** Takes a run from its start to its one outcome. At shutdown it leaves the run in progress, to start again. */
export async function executeRun(services: Services, waiting: Run, shutdown: AbortSignal) {
  const { db, drafts } = services;
  const stop = watchForStop(services, waiting.id);
  try {
    const run = await db.transaction((tx) => moveRun(services, tx, waiting, "in_progress"));
    if (!run) return;
    const tape = recordTape(services, run);
    const signal = AbortSignal.any([shutdown, stop.signal]);
    const { state, reply, notice, ...outcome } = await attempt(services, run, tape, signal).catch(
      (error): Ending =>
        signal.aborted ? { state: "cancelled", reason: STOPPED } : failure(services, error),
    );
    // A reply that has been paid for is worth more than its record, so it is not generated again for that.
    await tape.flush().catch((error) => logFailure(services.log, "Writing a tape", error));
    if (state === "cancelled" && shutdown.aborted && !stop.signal.aborted) return;

    await db.transaction(async (tx) => {
      if (!(await moveRun(services, tx, run, state, outcome))) return;
      if (reply) await postReply(tx, run, reply);
      else if (notice) await postFailureNotice(tx, run);
    });
  } finally {
    stop.close();
    drafts.delete(waiting.id);
  }
}

async function attempt(
  services: Services,
  run: Run,
  tape: TapeRecorder,
  signal: AbortSignal,
): Promise<Ending> {
  if (run.stopRequestedAt) return { state: "cancelled", reason: STOPPED };
  if (run.attempt > MAX_ATTEMPTS) {
    throw new TroupeError(
      "unavailable",
      `Troupe was interrupted ${MAX_ATTEMPTS} times during this reply, and gave up.`,
    );
  }
  const setting = await loadRunSetting(services, run);
  const closed = closedBecause(setting.conversation.platform, setting.cascade);
  if (closed) return { state: "cancelled", reason: describeSilence(closed) };

  const stopTyping = showTyping(services, setting.conversation);
  let modelName: string | undefined;
  try {
    const turn = await prepareTurn(services, setting, tape, signal);
    modelName = turn.target.modelId;
    const { text, outcome, finishReason, usage } = await streamReply(services, run, turn, tape, signal);
    const partial = outcome === "aborted";
    const reply = text
      ? { content: text, partial, mentionable: turn.people, sources: turn.sources }
      : undefined;
    if (partial) return { state: "cancelled", reason: STOPPED, reply, usage, modelName };
    if (reply) return { state: "done", reply, usage, modelName };
    return { state: "failed", reason: whyEmpty(finishReason), usage, modelName };
  } catch (error) {
    if (signal.aborted) throw error;
    return { ...failure(services, error), modelName };
  } finally {
    stopTyping();
  }
}

function failure({ log }: Services, error: unknown): Ending {
  if (error instanceof TroupeError) return { state: "failed", reason: error.message, notice: true };
  logFailure(log, "A reply", error);
  return {
    state: "failed",
    reason: "Something unexpected went wrong. Troupe's log has the cause.",
    notice: true,
  };
}

function whyEmpty(finishReason: string) {
  if (finishReason === "length") {
    return "The model used up its reply limit before it wrote anything. Raise its longest reply on the Models page.";
  }
  return finishReason === "content-filter"
    ? "The provider's content filter withheld the reply."
    : "The model returned no text.";
}
