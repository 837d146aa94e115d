import { modelLimits } from "./budget/plan-budget.ts";
import type { Budget } from "./built-context.ts";
import { replacesSystemPrompt } from "./contributors/prompts.ts";
import type { Decision } from "./decisions.ts";
import type { ContextItem } from "./item.ts";
import type { Scene } from "./scene.ts";

/** What followed from the settings. */
export function settingDecisions(scene: Scene, budget: Budget): Decision[] {
  const { input, window, calendar, conversation } = scene;
  const decisions: Decision[] = [];
  if (window.start > 0) {
    decisions.push({
      kind: "window",
      messages: window.messages.length,
      start: window.start,
      stride: window.stride,
    });
  }
  if (replacesSystemPrompt(scene)) decisions.push({ kind: "system-prompt-replaced" });
  else if (!scene.preset && input.persona.card?.systemPrompt.trim()) {
    decisions.push({ kind: "card-override", field: "systemPrompt" });
  }
  const skipped = !scene.preset && scene.generation === "impersonate";
  if (input.preset) decisions.push({ kind: skipped ? "preset-skipped" : "preset-applied" });
  if (scene.macros.limited()) decisions.push({ kind: "macro-limit" });
  if (input.contentInstruction?.trim() && !conversation.ageRestricted) {
    decisions.push({ kind: "content-instruction-withheld" });
  }
  if (input.timeZone && input.timeZone !== calendar.timeZone) {
    decisions.push({ kind: "unknown-time-zone", timeZone: input.timeZone });
  }
  const { model, window: size, reply } = modelLimits(scene);
  if (size < model.contextWindow) decisions.push({ kind: "preset-limit", limit: "window", tokens: size });
  if (reply < model.maxOutputTokens) decisions.push({ kind: "preset-limit", limit: "reply", tokens: reply });
  if (input.model && reply > budget.reservedForReply) {
    decisions.push({ kind: "reply-reserve-lowered", from: reply, to: budget.reservedForReply });
  }
  return decisions;
}

export function imageDecisions(items: readonly ContextItem[], limit?: number): Decision[] {
  const media = items.flatMap((item) => item.media ?? []);
  return (["too-many", "unreadable"] as const).flatMap((reason): Decision[] => {
    const images = media.filter(({ withheld }) => withheld === reason).length;
    return images > 0 ? [{ kind: "images-withheld", reason, images, ...(limit && { limit }) }] : [];
  });
}

/** What in the final prompt will keep the next run from reading the cache. */
export function cacheWarnings(turn: readonly ContextItem[]): Decision[] {
  const prefix = turn.slice(0, turn.findIndex((item) => item.cacheBoundary) + 1);
  const warnings = prefix.flatMap((item): Decision[] => {
    const { tag, depth, randomised, volatile, loreKeys, original } = item;
    const inherited = depth === undefined && (randomised ? original?.randomised : original?.volatile);
    const label = inherited ? original?.label : item.label;
    const block = { tag, ...(label && !loreKeys && { label }) };
    if (depth !== undefined) return [{ kind: "insert-above-boundary", ...block, depth }];
    if (randomised) return [{ kind: "random-above-boundary", ...block }];
    if (!volatile) return [];
    return [loreKeys ? { kind: "lore-above-boundary" } : { kind: "macro-above-boundary", ...block }];
  });
  return [...new Map(warnings.map((warning) => [JSON.stringify(warning), warning])).values()];
}
