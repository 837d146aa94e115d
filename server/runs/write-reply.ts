import type { ToolRound } from "../context/index.ts";
import { mergeSources } from "../context/item.ts";
import { TroupeError } from "../errors.ts";
import { ModelError } from "../models/model-error.ts";
import { recordQuirk } from "../models/quirks.ts";
import { addUsage } from "../models/usage.ts";
import type { Services } from "../services.ts";
import type { ApprovalRequest } from "../tools/approvals/check-approval.ts";
import { type LoggedRound, loadCalls, logRound } from "../tools/flow/call-log.ts";
import { runRound } from "../tools/flow/run-round.ts";
import { usableTools } from "../tools/offered-tools.ts";
import { composeReply } from "./compose-reply.ts";
import type { RunSetting } from "./load-run-setting.ts";
import type { PreparedTurn } from "./prepare-turn.ts";
import { type Showing, showProgress } from "./show-progress.ts";
import { SOURCE_DELETED } from "./stop-runs.ts";
import { streamStep } from "./stream-step.ts";

const MAX_STEPS = 5;
const MAX_CALLS_A_STEP = 8;
const NO_TOOLS =
  "This model's server refuses tools, so the reply goes without them: no sticker, saved fact or search.";

/**
 * The tool loop: the model is called again with the results of its calls, until it asks for none or a call needs an
 * approval. A run that starts again goes on from its last call.
 */
export async function writeReply(
  services: Services,
  setting: RunSetting,
  turn: PreparedTurn,
  showing: Showing,
) {
  const { run } = setting;
  const { tape, signal } = showing;
  const warn = (problem: string) => tape.record({ type: "warning", data: { problem } });
  const show = showProgress(services, setting, turn, showing);
  const { rounds, enclosures } = await loadCalls(services.db, run);
  if (run.resumes > 0 && rounds.length === 0) throw new TroupeError("conflict", SOURCE_DELETED);
  let texts = rounds.map(({ text }) => text).reduce(withStep, []);
  let usage = run.usage ?? undefined;
  let tools = turn.offered;
  if (tools.length > 0 && turn.quirks.has("refuses_tools")) {
    warn(NO_TOOLS);
    tools = [];
  }

  while (true) {
    const finished = rounds.filter(({ calls }) => calls.every(({ output }) => output !== null));
    const step = await turn.step(tools, finished.map(asToolRound));
    const usable = rounds.length === 0 ? usableTools(tools, step.items) : tools;
    if (usable.length < tools.length) {
      tools = usable;
      continue;
    }
    const lastStep = rounds.length === MAX_STEPS - 1;
    const onText = (text: string, reasoned: boolean) =>
      show(step, joinSteps(texts, text), reasoned, enclosures.answers);
    const ended = (finishReason: string, request?: ApprovalRequest) => {
      const written = texts.join("\n\n");
      const reply = composeReply(setting, turn, step, {
        text: written,
        enclosures,
        partial: finishReason === "aborted",
      });
      return { written, finishReason, usage, request, reply };
    };

    /** Resolves with how the attempt ends, if it ends here. */
    async function runCalls() {
      const context = {
        services,
        setting,
        enclosures,
        signal,
        tape,
        context: { ...step.context, messageIdMap: rounds.at(-1)?.handles ?? step.context.messageIdMap },
        history: turn.history,
      };
      try {
        const request = await runRound(tools, rounds, context);
        return request && ended("approval", request);
      } catch (error) {
        if (signal.aborted) return ended("aborted");
        throw error;
      }
    }
    if (finished.length < rounds.length) {
      onText("", false);
      const ending = await runCalls();
      if (ending) return ending;
      continue;
    }

    const streaming = { run, tape, signal, lastStep, followsTools: rounds.length > 0, onText };
    const result = await streamStep(services, step, streaming).catch((error) => {
      if (error instanceof ModelError) return error;
      throw error;
    });
    if (result instanceof ModelError) {
      const builtIn = tools.filter(({ fingerprint }) => !fingerprint);
      if (builtIn.length < tools.length && objectsToTools(result)) {
        warn(
          `The request was refused, so it was sent again without the tools of MCP servers. ${result.message}`,
        );
        tools = builtIn;
        continue;
      }
      if (result.kind === "no_tools" && tools.length > 0 && rounds.length === 0) {
        await recordQuirk(services.db, turn.model, "refuses_tools");
        warn(NO_TOOLS);
        tools = [];
        continue;
      }
      if (texts.length === 0 && !enclosures.imageIds) throw result;
      warn(`The model failed after using a tool, so the reply is what it wrote before. ${result.message}`);
      return ended("error");
    }

    usage = usage ? addUsage(usage, result.usage) : result.usage;
    if (result.thoughtAloud) await recordQuirk(services.db, turn.model, "thinks_aloud");
    texts = withStep(texts, result.text);
    if (result.calls.length === 0 || tools.length === 0 || lastStep) return ended(result.finishReason);

    const calls = result.calls.slice(0, MAX_CALLS_A_STEP);
    rounds.push(
      await logRound(services.db, run, {
        step: rounds.length,
        text: result.text,
        calls,
        handles: step.context.messageIdMap,
        sources: step.sources,
        usage,
      }),
    );
    const ending = await runCalls();
    if (ending) return ending;
  }
}

/** Each provider has rules of its own for a schema, and refuses the whole request for one tool that breaks them. */
const objectsToTools = ({ kind, message }: ModelError) =>
  kind === "no_tools" || (kind === "rejected" && /tool|function|schema/i.test(message));

const asToolRound = ({ text, calls }: LoggedRound): ToolRound => ({
  text,
  calls: calls.map(({ call, output }) => ({ ...call, output: output ?? "" })),
  sources: mergeSources(calls.map(({ sources }) => sources)),
});

/** Some models say everything again once they have the result. */
const withStep = (texts: string[], text: string) =>
  text.trim() && text.trim() !== texts.at(-1)?.trim() ? [...texts, text] : texts;

/** Text that so far only repeats the step before is held back. */
function joinSteps(earlier: string[], text: string) {
  const isNew = text.trim() && !earlier.at(-1)?.trim().startsWith(text.trim());
  return (isNew ? [...earlier, text] : earlier).join("\n\n");
}
