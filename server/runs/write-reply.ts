import type { ToolRound } from "../context/index.ts";
import { ModelError } from "../models/model-error.ts";
import { recordQuirk } from "../models/quirks.ts";
import { addUsage, type Usage } from "../models/usage.ts";
import type { Services } from "../services.ts";
import { callTool } from "../tools/call-tool.ts";
import { usableTools } from "../tools/offered-tools.ts";
import type { Enclosures } from "../tools/tool.ts";
import type { RunSetting } from "./load-run-setting.ts";
import type { PreparedTurn } from "./prepare-turn.ts";
import { effectsOf } from "./reply-state.ts";
import { type Showing, showProgress } from "./show-progress.ts";
import { streamStep } from "./stream-step.ts";

const MAX_STEPS = 5;
const MAX_CALLS_A_STEP = 8;
const NO_TOOLS = "This model's server refuses tools, so the reply goes without them and can have no sticker.";

/** The tool loop: the model is called again with the results of its calls, until it asks for none. */
export async function writeReply(
  services: Services,
  setting: RunSetting,
  turn: PreparedTurn,
  showing: Showing,
) {
  const { run, asSpeaker } = setting;
  const { tape, signal } = showing;
  const warn = (problem: string) => tape.record({ type: "warning", data: { problem } });
  const show = showProgress(services, setting, turn, showing);
  const rounds: ToolRound[] = [];
  const enclosures: Enclosures = {};
  const texts: string[] = [];
  let usage: Usage | undefined;
  let tools = turn.offered;
  if (tools.length > 0 && turn.quirks.has("refuses_tools")) {
    warn(NO_TOOLS);
    tools = [];
  }

  while (true) {
    const step = await turn.step(tools, rounds);
    const usable = rounds.length === 0 ? usableTools(tools, step.items) : tools;
    if (usable.length < tools.length) {
      tools = usable;
      continue;
    }
    const lastStep = rounds.length === MAX_STEPS - 1;
    const onText = (text: string, reasoned: boolean) => show(step, joinSteps(texts, text), reasoned);
    const ended = (finishReason: string) => {
      const written = texts.join("\n\n");
      const content = (run.kind === "impersonate" ? written : turn.scripts.rewriteReply(written)).trimEnd();
      const { people: mentionable, sources, context } = step;
      const said = { ...enclosures, content, partial: finishReason === "aborted", mentionable, sources };
      const shown = setting.conversation.platformId ? turn.scripts.hideInReply(content) : null;
      const reply = { ...said, shown, asSpeaker, effects: effectsOf(turn.state, context) };
      return {
        written,
        finishReason,
        usage,
        reply: (shown ?? content).trim() || enclosures.expression ? reply : undefined,
      };
    };

    const streaming = { run, tape, signal, lastStep, followsTools: rounds.length > 0, onText };
    const result = await streamStep(services, step, streaming).catch((error) => {
      if (error instanceof ModelError) return error;
      throw error;
    });
    if (result instanceof ModelError) {
      if (result.kind === "no_tools" && tools.length > 0 && rounds.length === 0) {
        await recordQuirk(services.db, turn.model, "refuses_tools");
        warn(NO_TOOLS);
        tools = [];
        continue;
      }
      if (texts.length === 0) throw result;
      warn(`The model failed after using a tool, so the reply is what it wrote before. ${result.message}`);
      return ended("error");
    }

    usage = usage ? addUsage(usage, result.usage) : result.usage;
    if (result.thoughtAloud) await recordQuirk(services.db, turn.model, "thinks_aloud");
    // Some models say everything again once they have the result.
    if (result.text.trim() && result.text.trim() !== texts.at(-1)?.trim()) texts.push(result.text);
    if (result.calls.length === 0 || tools.length === 0 || lastStep) return ended(result.finishReason);

    const calls = [];
    for (const call of result.calls.slice(0, MAX_CALLS_A_STEP)) {
      const output = await callTool(
        tools.map(({ tool }) => tool),
        call,
        { services, setting, enclosures, signal, tape, context: step.context, history: turn.history },
      );
      const data = { name: call.name, input: JSON.stringify(call.input), output };
      tape.record({ type: "tool", data }, step.sources);
      calls.push({ ...call, output });
    }
    rounds.push({ text: result.text, calls });
  }
}

/** Text that so far only repeats the step before is held back. */
function joinSteps(earlier: string[], text: string) {
  const isNew = text.trim() && !earlier.at(-1)?.trim().startsWith(text.trim());
  return (isNew ? [...earlier, text] : earlier).join("\n\n");
}
