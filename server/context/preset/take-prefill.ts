import { prompt } from "../contributors/authored.ts";
import type { Draft } from "../item.ts";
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
): { taken: Set<Draft>; prefill: Draft[] } {
  const { generation } = scene;
  // These two end with an instruction or a message of their own, so nothing else is last.
  const isLast = generation !== "continue" && generation !== "impersonate";
  const start = ending.findLastIndex((item) => item.role !== "assistant" || item.speakerId !== undefined) + 1;
  const taken = isLast ? ending.slice(start) : [];
  if (scene.begun) return { taken: new Set(taken), prefill: [] };

  const skipped = generation === "quiet" || (generation === "continue" && preset.continuePrefill);
  const own = generation === "impersonate" ? preset.impersonationPrefill : preset.prefill;
  return {
    taken: new Set(taken),
    prefill: [
      ...taken.map(({ depth: _, ...item }): Draft => ({ ...item, tag: "PREFILL", zone: "directives" })),
      ...(skipped ? [] : prompt(scene, "PREFILL", own, { role: "assistant" })),
    ],
  };
}
