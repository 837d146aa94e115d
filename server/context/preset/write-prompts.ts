import { authored } from "../contributors/authored.ts";
import { replacesSystemPrompt } from "../contributors/prompts.ts";
import type { Decision } from "../decisions.ts";
import type { Draft } from "../item.ts";
import type { Traced } from "../macros/trace.ts";
import type { Scene } from "../scene.ts";
import type { Step } from "./plan-prompts.ts";
import { MARKERS } from "./preset-schema.ts";

const MARKER_IDS = new Set<string>(MARKERS);

const OVERRIDES = [
  { id: "main", field: "systemPrompt", label: "The card's system prompt" },
  { id: "jailbreak", field: "postHistory", label: "The card's post-history instructions" },
] as const;

/** The items of the prompts that hold their own text. Their macros run in list order, and the card's after. */
export function writePrompts(
  scene: Scene,
  steps: readonly Step[],
): { written: Map<Step, Draft[]>; decisions: Decision[] } {
  const texts = new Map<Step, { source: string; label: string; expanded: Traced }>();
  const write = (step: Step, source: string, label: string, original?: Traced) => {
    const expanded = scene.macros.expand(source, { cached: step.place === "before", original });
    texts.set(step, { source, label, expanded });
  };
  for (const step of steps) {
    const { id, content, name } = step.prompt;
    if (step.active && !MARKER_IDS.has(id)) write(step, content, name);
  }

  const decisions: Decision[] = [];
  for (const { id, field, label } of OVERRIDES) {
    const slot = steps.find((step) => step.active && step.prompt.id === id);
    const source = scene.input.persona.card?.[field].trim();
    if (id === "main" && replacesSystemPrompt(scene)) {
      if (slot) texts.delete(slot);
    } else if (source && slot && !slot.prompt.forbidOverrides) {
      write(slot, source, label, texts.get(slot)?.expanded);
      decisions.push({ kind: "card-override", field });
    } else if (source) {
      decisions.push({ kind: "card-override-refused", field, reason: slot ? "forbidden" : "off" });
    }
  }

  const written = new Map<Step, Draft[]>();
  for (const [step, { source, label, expanded }] of texts) {
    const tag = step.place === "in-chat" ? "PRESET_INSERT" : "PRESET_PROMPT";
    written.set(step, authored(scene, tag, source, expanded, { key: step.key, ...(label && { label }) }));
  }
  return { written, decisions };
}
