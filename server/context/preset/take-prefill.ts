import { prompt } from "../contributors/authored.ts";
import type { Decision } from "../decisions.ts";
import type { Draft } from "../item.ts";
import { isClaude } from "../providers/model-rules.ts";
import type { Scene } from "../scene.ts";
import type { Preset } from "./preset-schema.ts";

/**
 * Assistant prompts at the very end are how authors write a prefill, so they become one, and the preset's own
 * follows them. `ending` is all that comes after the newest message.
 */
export function takePrefill(
  scene: Scene,
  preset: Preset,
  ending: readonly Draft[],
): { taken: Set<Draft>; prefill: Draft[]; decisions: Decision[] } {
  const { generation } = scene;
  // These two end with an instruction or a message of their own, so nothing else is last.
  const isLast = generation !== "continue" && generation !== "impersonate";
  const start = ending.findLastIndex((item) => item.role !== "assistant" || item.speakerId !== undefined) + 1;
  const taken = isLast ? ending.slice(start) : [];
  if (scene.begun) return { taken: new Set(taken), prefill: [], decisions: [] };

  const skipped = generation === "quiet" || (generation === "continue" && preset.continuePrefill);
  const own = skipped ? "" : generation === "impersonate" ? preset.impersonationPrefill : preset.prefill;
  // An author who wrote both meant the prompt for the models that SillyTavern gives no prefill.
  const reason = preset.prefillClaudeOnly ? "claude-only" : taken.length > 0 && "assistant-prompt";
  const withheld = own.trim() !== "" && !isClaude(scene.input.model?.id ?? "") && reason;
  return {
    taken: new Set(taken),
    prefill: [
      ...taken.map(({ depth: _, ...item }): Draft => ({ ...item, tag: "PREFILL", zone: "directives" })),
      ...(withheld ? [] : prompt(scene, "PREFILL", own, { role: "assistant" })),
    ],
    decisions: withheld ? [{ kind: "prefill-withheld", reason: withheld }] : [],
  };
}
