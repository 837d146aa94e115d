import { type Preset, presetSchema } from "../../context/preset/preset-schema.ts";

/** SillyTavern's slots in its default order, so that a preset begun here works there too. */
export function defaultPreset(): Preset {
  return presetSchema.parse({
    prompts: [
      {
        id: "main",
        name: "Main prompt",
        content: "You are {{char}}. Stay in character, and write only {{char}}'s next message in this chat.",
      },
      { id: "worldInfoBefore", name: "Lore before the character" },
      { id: "personaDescription", name: "User description" },
      { id: "charDescription", name: "Character description" },
      { id: "charPersonality", name: "Character personality" },
      { id: "scenario", name: "Scenario" },
      {
        id: "enhanceDefinitions",
        name: "Use outside knowledge",
        content: "Where you know more about {{char}}, use it, but never against what is written here.",
        enabled: false,
      },
      { id: "nsfw", name: "Auxiliary prompt" },
      { id: "worldInfoAfter", name: "Lore after the character" },
      { id: "dialogueExamples", name: "Example dialogues" },
      { id: "chatHistory", name: "Chat history" },
      { id: "jailbreak", name: "Post-history instructions" },
    ],
    formats: {
      lore: "{0}",
      scenario: "{{scenario}}",
      personality: "{{personality}}",
      newExample: "An example of how {{char}} talks follows.",
      groupNudge: "Only {{char}} speaks next.",
      continueNudge: "Carry on from where your last message stops, and repeat none of it.",
      impersonation: "Write the next message as {{user}} would, and nothing as {{char}}.",
    },
    continuePostfix: " ",
  });
}
