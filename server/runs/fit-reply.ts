import type { ToolRound } from "../context/index.ts";
import type { ModelError } from "../models/model-error.ts";
import { recordQuirk } from "../models/quirks.ts";
import type { RoutedModel } from "../models/routing/route.ts";
import { namesSchema } from "../models/takes-schema.ts";
import type { Services } from "../services.ts";
import { type ListedOffer, toolsWithin, usableTools } from "../tools/offered-tools.ts";
import type { PreparedStep, PreparedTurn } from "./prepare-turn.ts";
import type { TapeRecorder } from "./tape-recorder.ts";

export interface FittedStep {
  step: PreparedStep;
  tools: ListedOffer[];
  rounds: ToolRound[];
}

const NO_TOOLS =
  "This model's server refuses tools, so the reply goes without them: no sticker, saved fact or search.";

const NO_SCHEMA = "This model's server refuses a schema, so only the prompt asks for the reply's structure.";

/** Fits a reply's prompt, images and tools to each model that is asked, and to what that model has objected to. */
export function fitReply({ db }: Services, turn: PreparedTurn, tape: TapeRecorder) {
  const warn = (problem: string) => tape.record({ type: "warning", data: { problem } });
  const toolsByModel = new Map<string, ListedOffer[]>();
  /** By model, the window that it last took a shrunken prompt in, so that later steps are not refused again. */
  const windows = new Map<string, number>();
  const outdated = new WeakSet<FittedStep>();

  async function toolsFor(model: RoutedModel) {
    if (!model.tools || turn.offered.length === 0) return [];
    if (!(await turn.quirksOf(model)).has("refuses_tools")) return turn.offered;
    warn(NO_TOOLS);
    return [];
  }

  async function build(model: RoutedModel, rounds: ToolRound[]): Promise<FittedStep> {
    const kept = toolsByModel.get(model.id) ?? (await toolsFor(model));
    const isSmaller = model.contextWindow < turn.model.contextWindow;
    const tools = isSmaller ? toolsWithin(kept, model.contextWindow) : kept;
    const step = await turn.step(tools, rounds, model);
    const usable = rounds.length === 0 ? usableTools(tools, step.items) : tools;
    toolsByModel.set(model.id, usable);
    return usable.length < tools.length ? build(model, rounds) : { step, tools, rounds };
  }

  return {
    fit: (model: RoutedModel, rounds: ToolRound[]) =>
      build({ ...model, contextWindow: windows.get(model.id) ?? model.contextWindow }, rounds),
    shrink(model: RoutedModel, share: number, fitted: FittedStep) {
      const { used, tools, reservedForReply } = fitted.step.context.budget;
      // The room for the reply is part of what was refused, and is cut once the window is under twice its size.
      const reply = Math.min(reservedForReply, used + tools);
      windows.set(model.id, Math.floor((used + tools) * share + reply));
      outdated.add(fitted);
    },
    stillFits: (fitted: FittedStep) => !outdated.has(fitted),

    /** True if the model objected to something that can be left out. */
    async adapt(model: RoutedModel, error: ModelError, fitted: FittedStep) {
      const { tools, rounds } = fitted;
      const builtIn = tools.filter(({ fingerprint }) => !fingerprint);
      const { format, quirks } = fitted.step;
      if (format.schema && namesSchema(error)) {
        await recordQuirk(db, model, "refuses_schema");
        quirks.add("refuses_schema");
        warn(NO_SCHEMA);
      } else if (builtIn.length < tools.length && objectsToTools(error)) {
        warn(
          `The request was refused, so it was sent again without the tools of MCP servers. ${error.message}`,
        );
        toolsByModel.set(model.id, builtIn);
      } else if (error.kind === "no_tools" && tools.length > 0 && rounds.length === 0) {
        await recordQuirk(db, model, "refuses_tools");
        warn(NO_TOOLS);
        toolsByModel.set(model.id, []);
      } else if (format.schema && error.kind === "rejected") {
        // It may have objected to something else, so this holds for one reply only.
        quirks.add("refuses_schema");
        warn(`The request was refused, so it was sent again without the reply's schema. ${error.message}`);
      } else return false;
      outdated.add(fitted);
      return true;
    },
  };
}

/** Each provider has rules of its own for a schema, and refuses the whole request for one tool that breaks them. */
const objectsToTools = ({ kind, message }: ModelError) =>
  kind === "no_tools" || (kind === "rejected" && /tool|function|schema/i.test(message));
