import { DEFAULT_SYSTEM_PROMPT } from "../default-system-prompt.ts";
import type { Draft } from "../item.ts";
import { LAYOUT } from "../layout.ts";
import type { Scene } from "../scene.ts";
import { authored, prompt } from "./authored.ts";
import { quotedOriginal } from "./quoted-original.ts";

export function replacesSystemPrompt({ input: { channelPrompt } }: Scene): boolean {
  return channelPrompt?.mode === "replace" && channelPrompt.text.trim() !== "";
}

/** A preset's main prompt takes the place of the built-in one, but not of one that an admin wrote. */
export function systemPrompt(scene: Scene): Draft[] {
  if (replacesSystemPrompt(scene)) return [];
  const source = scene.input.systemPrompt ?? DEFAULT_SYSTEM_PROMPT;
  if (scene.preset)
    return source.trim() === DEFAULT_SYSTEM_PROMPT ? [] : prompt(scene, "SYSTEM_PROMPT", source);
  const override = scene.input.persona.card?.systemPrompt.trim();
  if (!override) return prompt(scene, "SYSTEM_PROMPT", source);
  const original = scene.macros.expand(source, { cached: true });
  const expanded = scene.macros.expand(override, { cached: true, original });
  return authored(scene, "SYSTEM_PROMPT", override, expanded, {
    label: "The card's system prompt",
    ...quotedOriginal(expanded, { label: LAYOUT.SYSTEM_PROMPT.label, source, expanded: original }),
  });
}

export function channelPrompt(scene: Scene): Draft[] {
  return prompt(scene, "SYSTEM_CHANNEL_PROMPT", scene.input.channelPrompt?.text);
}

export function personaPrompt(scene: Scene): Draft[] {
  const source = scene.input.persona.prompt?.trim();
  return source
    ? authored(scene, "PERSONA_PROMPT", source, scene.macros.field("description"))
    : prompt(scene, "PERSONA_PROMPT", "Your name is {{char}}.");
}

export function personaAttributes(scene: Scene): Draft[] {
  const lines = (scene.input.persona.attributes ?? [])
    .filter((text) => text.trim())
    .map((text) => `- ${text.trim()}`);
  return lines.length > 0
    ? prompt(scene, "PERSONA_ATTRIBUTES", ["About {{char}}:", ...lines].join("\n"))
    : [];
}

const FORMATS = {
  personality: "{{char}}'s personality: {{personality}}",
  scenario: "Scenario: {{scenario}}",
};

export function personalityAndScenario(scene: Scene): Draft[] {
  const wrapped = (tag: Draft["tag"], field: keyof typeof FORMATS) => {
    if (!scene.macros.field(field).text.trim()) return [];
    const format = (scene.preset?.formats ?? FORMATS)[field];
    return prompt(scene, tag, format.trim() || `{{${field}}}`);
  };
  return [...wrapped("PERSONA_PERSONALITY", "personality"), ...wrapped("PERSONA_SCENARIO", "scenario")];
}
