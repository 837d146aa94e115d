import { DEFAULT_SYSTEM_PROMPT } from "../default-system-prompt.ts";
import type { Draft } from "../item.ts";
import type { Scene } from "../scene.ts";
import { prompt } from "./authored.ts";

export function replacesSystemPrompt({ input: { channelPrompt } }: Scene): boolean {
  return channelPrompt?.mode === "replace" && channelPrompt.text.trim() !== "";
}

export function systemPrompt(scene: Scene): Draft[] {
  if (replacesSystemPrompt(scene)) return [];
  return prompt(scene, "SYSTEM_PROMPT", scene.input.systemPrompt ?? DEFAULT_SYSTEM_PROMPT);
}

export function channelPrompt(scene: Scene): Draft[] {
  return prompt(scene, "SYSTEM_CHANNEL_PROMPT", scene.input.channelPrompt?.text);
}

export function personaPrompt(scene: Scene): Draft[] {
  return prompt(scene, "PERSONA_PROMPT", scene.input.persona.prompt?.trim() || "Your name is {{char}}.");
}

export function personaAttributes(scene: Scene): Draft[] {
  const lines = (scene.input.persona.attributes ?? [])
    .filter((text) => text.trim())
    .map((text) => `- ${text.trim()}`);
  return lines.length > 0
    ? prompt(scene, "PERSONA_ATTRIBUTES", ["About {{char}}:", ...lines].join("\n"))
    : [];
}
