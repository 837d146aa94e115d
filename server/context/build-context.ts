import { cacheWarnings, imageDecisions, settingDecisions } from "./account.ts";
import { assemble, triggerKey } from "./assemble.ts";
import { fitBudget } from "./budget/fit-budget.ts";
import { measurer } from "./budget/measure.ts";
import { planBudget } from "./budget/plan-budget.ts";
import { buildTurn } from "./build-turn.ts";
import type { BuiltContext } from "./built-context.ts";
import { messageKey } from "./contributors/messages.ts";
import { messageIdMap } from "./history/handles.ts";
import type { ContextInput, World } from "./input.ts";
import { isEmpty, sumTokens } from "./item.ts";
import { type LayoutRow, layoutOf } from "./layout.ts";
import { resolveRandom } from "./macros/resolve-random.ts";
import { placeItems } from "./place-items.ts";
import { promptBasis } from "./prompt-basis.ts";
import { setScene } from "./scene.ts";

/** Assembles, resolves, fits and places a prompt, and gives an account of its choices. It is pure. */
export function buildContext(input: ContextInput, world: World): BuiltContext {
  const scene = setScene(input, world);
  const measure = measurer(world.countTokens, input.model?.vision);
  const plan = planBudget(scene);
  const trigger = triggerKey(scene);

  const drafts = resolveRandom(assemble(scene), world.random).filter((item) => !isEmpty(item));
  const fitted = fitBudget(drafts.map(measure), trigger, plan.available, measure);

  const toolNames = scene.tools.map((tool) => tool.name);
  const basis = promptBasis(scene, drafts.length - fitted.items.length);
  const items = fitted.items.map((item) => (item.key === trigger ? { ...item, trigger: basis } : item));
  const output = (field: LayoutRow["output"]) => items.filter((item) => layoutOf(item.tag).output === field);
  const keys = new Set(items.map((item) => item.key));
  const shown = scene.window.messages.filter((message) => keys.has(messageKey(message)));

  const context = {
    ...placeItems(output(undefined)),
    tailDirectives: output("tailDirectives"),
    lowerPriorityTailDirectives: output("lowerPriorityTailDirectives"),
    uncensorDirective: output("uncensorDirective")[0] ?? null,
    nudgeItem: output("nudgeItem")[0] ?? null,
    messageIdMap: messageIdMap(shown, scene.handles),
    speakerName: input.impersonate ? scene.cast.nameOf(input.impersonate) : input.persona.name,
    people: [...scene.cast.names].map(([id, name]) => ({ id, name })),
    toolNames,
    budget: { ...plan, used: sumTokens(items) },
    decisions: fitted.decisions,
    variables: { local: { ...input.variables?.local }, global: { ...input.variables?.global } },
    variableSources: { messageIds: [], personIds: [] },
    lore: { timers: [], verdicts: [] },
    samplers: {},
    prefill: "",
    continuePostfix: "",
    request: {},
  };
  const decisions = [
    ...settingDecisions(scene, context.budget),
    ...fitted.decisions,
    ...imageDecisions(items),
    ...cacheWarnings(buildTurn(context)),
  ];
  return { ...context, decisions };
}
