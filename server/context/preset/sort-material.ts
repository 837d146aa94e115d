import { prompt } from "../contributors/authored.ts";
import type { Draft } from "../item.ts";
import { type ContextTag, layoutOf } from "../layout.ts";
import type { Scene } from "../scene.ts";
import type { Step } from "./plan-prompts.ts";
import type { MARKERS } from "./preset-schema.ts";
import { profileAtMarker } from "./profile-at-marker.ts";
import { wrapLore } from "./wrap-lore.ts";

/** A marker, one of the two flushes, or a place that no preset decides. */
export type Pile =
  (typeof MARKERS)[number] | "knowledge" | "dialogue" | "inserts" | "slotLore" | "slot" | "apart";

const PILES: Partial<Record<ContextTag, Pile>> = {
  PERSONA_PROMPT: "charDescription",
  PERSONA_PERSONALITY: "charPersonality",
  PERSONA_SCENARIO: "scenario",
  LORE_BEFORE: "worldInfoBefore",
  LORE_AFTER: "worldInfoAfter",
  DIALOGUE_SAMPLE: "dialogueExamples",
};

/** Sorts the native items by what places them under a preset. */
export function sortMaterial(
  scene: Scene,
  native: readonly Draft[],
  steps: readonly Step[],
): Map<string, Draft[]> {
  const on = new Set(steps.flatMap(({ active, prompt }) => (active ? [prompt.id] : [])));
  const positions = new Map(scene.lore.active.map(({ key, position }) => [key, position]));
  const firstOn = (...markers: Pile[]) => markers.find((marker) => on.has(marker)) ?? "knowledge";

  function pileOf({ tag, loreKeys = [] }: Draft): Pile {
    const { output, positional, zone, flush } = layoutOf(tag);
    if (tag === "LORE_ALWAYS_ON" || tag === "LORE_ACTIVATED") {
      const position = positions.get(loreKeys[0] ?? "");
      const marker =
        position === "before" ? "worldInfoBefore" : position === "after" ? "worldInfoAfter" : undefined;
      if (tag === "LORE_ALWAYS_ON") return marker ?? firstOn("worldInfoAfter", "worldInfoBefore");
      // A marker that is off holds back its lore, even though the slot would have carried it.
      return marker ? (on.has(marker) ? "slotLore" : marker) : "slot";
    }
    if (tag === "PERSONA_ATTRIBUTES") return firstOn("charPersonality", "charDescription");
    if (output) return "apart";
    if (positional) return "inserts";
    if (zone === "tail-slot") return "slot";
    return PILES[tag] ?? flush ?? (zone === "history" ? "chatHistory" : "knowledge");
  }

  const piles: Map<string, Draft[]> = Map.groupBy(native, pileOf);
  for (const pile of ["worldInfoBefore", "worldInfoAfter", "slotLore"]) {
    piles.set(pile, wrapLore(scene, piles.get(pile) ?? [], pile !== "slotLore"));
  }
  if (profileAtMarker(scene)) {
    piles.set(
      "personaDescription",
      prompt(scene, "PRESET_PROMPT", "{{persona}}", { key: "profile", label: "Profile" }),
    );
  }
  return piles;
}
