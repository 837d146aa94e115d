import { countTokens, type ToolRound } from "../context/index.ts";
import { isImage } from "../context/providers/resolve-media.ts";
import { API } from "../conversations/conversation.ts";
import { messagesInHand } from "../memory/attachments/prepare-attachments.ts";
import { mostOutput } from "../models/budgets/surcharges.ts";
import { recordQuirk } from "../models/quirks.ts";
import { judgeComplexity } from "../models/routing/judge-complexity.ts";
import { loadWarmCaches } from "../models/routing/load-warm-caches.ts";
import { type RoutedCall, routedCall } from "../models/routing/routed-call.ts";
import type { Services } from "../services.ts";
import type { Aside } from "../structure/aside.ts";
import { type FittedStep, fitReply } from "./fit-reply.ts";
import type { RunSetting } from "./load-run-setting.ts";
import type { PreparedStep, PreparedTurn } from "./prepare-turn.ts";
import type { Showing } from "./show-progress.ts";
import { requestOf, type StreamedStep, streamStep } from "./stream-step.ts";

interface StepOfReply {
  lastStep: boolean;
  onText(step: PreparedStep, text: string, reasoned: boolean, aside: Aside): void;
  /** What a failed attempt had written is void. */
  onRestart(): void;
}

/** How long a silent model is waited for by default, while another could answer. */
const STALL_SECONDS_WITH_FALLBACK = 120;

export type ReplyCalls = ReturnType<typeof callForReply>;

/** Makes a reply's calls along its route. It remembers, from one step to the next, which model has begun it. */
export function callForReply(services: Services, setting: RunSetting, turn: PreparedTurn, showing: Showing) {
  const { run, cascade, conversation } = setting;
  const { tape, signal } = showing;
  const { route } = turn;
  const fitter = fitReply(services, turn, tape);
  const payer = {
    spaceId: run.spaceId,
    personId: run.personId,
    personaId: run.personaId,
    runId: run.id,
    viaApi: conversation.platform === API,
  };
  let earlier: RoutedCall<StreamedStep>["earlier"];
  let modelName = route.requested.modelId;

  /** The prompt for the model that has the reply now. */
  const prepare = (rounds: ToolRound[]) => fitter.fit(earlier?.model ?? route.requested, rounds);

  async function call(first: FittedStep, { lastStep, onText, onRestart }: StepOfReply) {
    const { rounds } = first;
    let [latest, wrote] = [first, false];
    const weighsCost = route.cheap && !earlier;
    const { result, model, plan } = await routedCall(services, {
      route,
      payer,
      purpose: "reply",
      need: needOf(setting, turn, first.step),
      warm: weighsCost ? await loadWarmCaches(services.db, run) : undefined,
      earlier,
      signal,
      shrink: (model, share) => fitter.shrink(model, share, latest),
      adapt: (model, error) => fitter.adapt(model, error, latest),
      onPlan: ({ reasons, blocked }) =>
        (!earlier || blocked) && tape.record({ type: "route", data: { mode: route.mode, reasons } }),
      onFailure({ modelId }, { message }, move) {
        tape.record({ type: "failover", data: { model: modelId, problem: message, move } });
      },
      async fit(model, isLast) {
        const isFirst = model.id === first.step.target.id && fitter.stillFits(first);
        latest = isFirst ? first : await fitter.fit(model, rounds);
        const { step } = latest;
        const { used, tools } = step.context.budget;
        const { samplers } = requestOf(step, rounds.length > 0);
        const stallSeconds =
          cascade.values.stallSeconds || (isLast ? undefined : STALL_SECONDS_WITH_FALLBACK);
        return {
          inputTokens: used + tools,
          images: step.images?.size,
          maxOutputTokens: mostOutput(model, step.target.maxOutputTokens, samplers),
          send(provider, watch) {
            if (wrote) onRestart();
            [modelName, wrote] = [model.modelId, false];
            return streamStep(
              services,
              { ...step, target: { ...step.target, provider } },
              {
                run,
                tape,
                signal,
                lastStep,
                stallSeconds,
                followsTools: rounds.length > 0,
                onText: (...written) => onText(step, ...written),
                watch(event) {
                  wrote ||= event.type !== "request";
                  watch(event);
                },
              },
            );
          },
        };
      },
    }).catch((error) => {
      if (wrote && !signal.aborted) onRestart();
      throw error;
    });
    earlier = { model, plan };
    if (result.thoughtAloud) await recordQuirk(services.db, model, "thinks_aloud");
    return { ...latest, result };
  }

  return { prepare, call, modelName: () => modelName };
}

function needOf(
  { run }: RunSetting,
  { history, references }: PreparedTurn,
  { context, tools }: PreparedStep,
) {
  const inHand = messagesInHand(history);
  const files = inHand.flatMap(({ attachments }) => attachments);
  const own = inHand.filter(({ personId }) => personId === history.at(-1)?.personId);
  const text = [run.instruction ?? "", ...own.map(({ content }) => content)].join("\n").trim();
  return {
    tokens: context.budget.used + context.budget.tools,
    vision: files.some(isImage),
    tools: tools.length > 0,
    complexity: judgeComplexity({
      text,
      tokens: countTokens(text),
      enclosures: files.length + references.length,
    }),
  };
}
