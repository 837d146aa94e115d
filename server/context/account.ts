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
  if (input.preset) decisions.push({ kind: input.impersonate ? "preset-skipped" : "preset-applied" });
  if (input.contentInstruction?.trim() && !conversation.ageRestricted) {
    decisions.push({ kind: "content-instruction-withheld" });
  }
  if (input.timeZone && input.timeZone !== calendar.timeZone) {
    decisions.push({ kind: "unknown-time-zone", timeZone: input.timeZone });
  }
  if (input.model && input.model.maxOutputTokens > budget.reservedForReply) {
    decisions.push({
      kind: "reply-reserve-lowered",
      from: input.model.maxOutputTokens,
      to: budget.reservedForReply,
    });
  }
  return decisions;
}

export function imageDecisions(items: readonly ContextItem[]): Decision[] {
  const media = items.flatMap((item) => item.media ?? []);
  return (["too-many", "unreadable"] as const).flatMap((reason): Decision[] => {
    const images = media.filter(({ withheld }) => withheld === reason).length;
    return images > 0 ? [{ kind: "images-withheld", reason, images }] : [];
  });
}

/** What in the final prompt will keep the next run from reading the cache. */
export function cacheWarnings(turn: readonly ContextItem[]): Decision[] {
  const prefix = turn.slice(0, turn.findIndex((item) => item.cacheBoundary) + 1);
  return prefix.flatMap(({ tag, depth, randomised }): Decision[] => {
    if (depth !== undefined) return [{ kind: "insert-above-boundary", tag, depth }];
    return randomised ? [{ kind: "random-above-boundary", tag }] : [];
  });
}
