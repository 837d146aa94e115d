import { z } from "zod";
import { extraSchema, longText, nameField, roleSchema, triggersSchema } from "../imported-fields.ts";
import { regexScriptSchema } from "../regex/regex-schema.ts";

/** Prompts with these ids stand for material from elsewhere, whatever their own content. */
export const MARKERS = [
  "worldInfoBefore",
  "worldInfoAfter",
  "personaDescription",
  "charDescription",
  "charPersonality",
  "scenario",
  "dialogueExamples",
  "chatHistory",
] as const;

export const presetPromptSchema = z.object({
  id: nameField,
  name: nameField,
  role: roleSchema.default("system"),
  content: longText,
  enabled: z.boolean().default(true),
  /** Inside the history, with `depth` messages below it, instead of at its place in the list. */
  inChat: z.boolean().default(false),
  depth: z.int().min(0).default(4),
  /** At one depth, the lower comes first. */
  order: z.number().default(100),
  triggers: triggersSchema,
  /** A card may not replace it. */
  forbidOverrides: z.boolean().default(false),
  extra: extraSchema,
});

const unset = z.number().nullable().default(null);

/** Null leaves the choice to the model. */
export const presetSamplersSchema = z.object({
  temperature: unset,
  topP: unset,
  topK: unset,
  topA: unset,
  minP: unset,
  frequencyPenalty: unset,
  presencePenalty: unset,
  repetitionPenalty: unset,
  seed: unset,
  reasoningEffort: z.enum(["min", "low", "medium", "high", "max"]).nullable().default(null),
  /** In tokens. It can lower the model's own limit, but not raise it. */
  maxReply: unset,
  /** In tokens, likewise. It counts only under `limitContext`, since most presets carry their author's model's. */
  maxContext: unset,
  limitContext: z.boolean().default(false),
});

/** An empty wrapper passes its value through, and an empty message is not sent. */
export const presetFormatsSchema = z.object({
  lore: longText,
  scenario: longText,
  personality: longText,
  newChat: longText,
  newGroupChat: longText,
  newExample: longText,
  groupNudge: longText,
  continueNudge: longText,
  impersonation: longText,
  sendIfEmpty: longText,
});

export const presetSchema = z.object({
  /** In the order in which they are sent. */
  prompts: z.array(presetPromptSchema).default([]),
  formats: presetFormatsSchema.prefault({}),
  samplers: presetSamplersSchema.prefault({}),
  names: z.enum(["none", "groups", "field", "always"]).default("groups"),
  squash: z.boolean().default(false),
  postProcessing: z.enum(["none", "merge", "semi", "strict", "single"]).default("none"),
  prefill: longText,
  impersonationPrefill: longText,
  /** No other model gets those two. */
  prefillClaudeOnly: z.boolean().default(false),
  continuePrefill: z.boolean().default(false),
  /** Kept for export. A continuation is a message of its own, so nothing joins it. */
  continuePostfix: nameField,
  regexScripts: z.array(regexScriptSchema).default([]),
});

export type Preset = z.infer<typeof presetSchema>;
export type PresetPrompt = z.infer<typeof presetPromptSchema>;
