import { authored } from "../contributors/authored.ts";
import { replacesSystemPrompt } from "../contributors/prompts.ts";
import { quotedOriginal } from "../contributors/quoted-original.ts";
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
  const texts = new Map<Step, { source: string; label: string; expanded: Traced; more?: Partial<Draft> }>();
  const write = (step: Step, source: string, label: string) => {
    const replaced = texts.get(step);
    const original = replaced?.expanded;
    const expanded = scene.macros.expand(source, { cached: step.place === "before", original });
    const more =
      replaced && quotedOriginal(expanded, { ...replaced, label: replaced.label || step.prompt.id });
    texts.set(step, { source, label, expanded, more });
  };
  for (const step of steps) {
    const { id, content, name } = step.prompt;
    if (step.active && !MARKER_IDS.has(id)) write(step, content, name);
  }

  const decisions: Decision[] = [];
  for (const { id, field, label } of OVERRIDES) {
    const listed = steps.filter((step) => !step.standIn && step.prompt.id === id);
    const slot = listed.find((step) => step.active);
    const source = scene.input.persona.card?.[field].trim();
    if (id === "main" && replacesSystemPrompt(scene)) {
      if (slot) texts.delete(slot);
    } else if (source && slot && !slot.prompt.forbidOverrides) {
      write(slot, source, label);
      decisions.push({ kind: "card-override", field });
    } else if (source) {
      const reason = slot ? "forbidden" : listed.length > 0 ? "off" : "unlisted";
      decisions.push({ kind: "card-override-refused", field, reason });
    }
  }

  const written = new Map<Step, Draft[]>();
  for (const [step, { source, label, expanded, more }] of texts) {
    const tag = step.place === "in-chat" ? "PRESET_INSERT" : "PRESET_PROMPT";
    written.set(
      step,
      authored(scene, tag, source, expanded, { key: step.key, ...(label && { label }), ...more }),
    );
  }
  return { written, decisions };
}
