import { cacheWarnings, imageDecisions, settingDecisions } from "./account.ts";
import { assemble, triggerKey } from "./assemble.ts";
import { fitBudget } from "./budget/fit-budget.ts";
import { measurer } from "./budget/measure.ts";
import { buildTurn } from "./build-turn.ts";
import type { BuiltContext } from "./built-context.ts";
import { messageKey } from "./contributors/messages.ts";
import { messageIdMap } from "./history/handles.ts";
import type { ContextInput, World } from "./input.ts";
import { type Draft, isEmpty, sumTokens } from "./item.ts";
import { type LayoutRow, layoutOf } from "./layout.ts";
import { placeItems } from "./place-items.ts";
import { presetSamplers } from "./preset/preset-samplers.ts";
import { promptBasis } from "./prompt-basis.ts";
import { prefillOf } from "./providers/prefill.ts";
import { type Scene, setScene } from "./scene.ts";
import { finalVerdicts } from "./turn-lore.ts";

/** Assembles, resolves, fits and places a prompt, and gives an account of its choices. It is pure. */
export function buildContext(input: ContextInput, world: World): BuiltContext {
  const scene = setScene(input, world);
  const measure = measurer(world.countTokens, input.model?.vision);
  const { plan, preset } = scene;
  const trigger = triggerKey(scene);

  const assembled = assemble(scene, world.random);
  const drafts = assembled.items
    .filter((item) => !isEmpty(item))
    .map((item) => withVariableChanges(scene, item));
  const pinned = scene.window.messages.filter((message) => message.pinned).map(messageKey);
  const fitted = fitBudget(drafts.map(measure), trigger, plan.available, measure, pinned);

  const toolNames = scene.tools.map((tool) => tool.name);
  const basis = promptBasis(scene, drafts.length - fitted.items.length);
  const items = fitted.items.map((item) => (item.key === trigger ? { ...item, trigger: basis } : item));
  const output = (field: LayoutRow["output"]) => items.filter((item) => layoutOf(item.tag).output === field);
  const keys = new Set(items.map((item) => item.key));
  const shown = scene.window.messages.filter((message) => keys.has(messageKey(message)));
  const { variables, sources: variableSources } = scene.macros.store.result();
  const samplers = { ...(preset && presetSamplers(preset)), ...input.samplers };
  const prefill = prefillOf(items);

  const context = {
    ...placeItems(output(undefined)),
    tailDirectives: output("tailDirectives"),
    lowerPriorityTailDirectives: output("lowerPriorityTailDirectives"),
    uncensorDirective: output("uncensorDirective")[0] ?? null,
    nudgeItem: output("nudgeItem")[0] ?? null,
    messageIdMap: messageIdMap(shown, scene.handles),
    speakerName: scene.generation === "impersonate" ? scene.macros.names(false).user : input.persona.name,
    people: [...scene.cast.names].map(([id, name]) => ({ id, name })),
    toolNames,
    budget: { ...plan, used: sumTokens(items) },
    decisions: [],
    variables,
    variableSources,
    lore: { timers: scene.lore.timers, verdicts: finalVerdicts(scene.lore, scene.macros, drafts, items) },
    samplers,
    prefill,
    request: preset
      ? { samplers, prefill, postProcessing: preset.postProcessing }
      : input.samplers
        ? { samplers }
        : {},
  };
  const decisions = [
    ...settingDecisions(scene, context.budget),
    ...assembled.decisions,
    ...scene.rewritten.decisions,
    ...fitted.decisions,
    ...imageDecisions(items, input.model?.maxImages),
    ...cacheWarnings(buildTurn(context)),
  ];
  return { ...context, decisions };
}

/** An item that read a variable before this build changed it will read differently next time. */
function withVariableChanges({ carriedOver, macros }: Scene, item: Draft): Draft {
  return carriedOver.get(item.key)?.some((key) => macros.store.changed(key))
    ? { ...item, volatile: true }
    : item;
}
