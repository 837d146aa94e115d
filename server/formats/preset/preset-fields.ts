import { MARKERS, type Preset, type PresetPrompt } from "../../context/preset/preset-schema.ts";
import * as codec from "../fields/codecs.ts";
import type { FieldMap } from "../fields/field-map.ts";
import type { JsonObject } from "../fields/json.ts";

/** The list that SillyTavern sends. The one before it is an older default, and usually stale. */
export const CURRENT_ORDER = 100001;
export const OLDER_ORDER = 100000;

/** Keys of a prompt's `extra`: that the file's order left it out, and the unknown fields of its place there. */
export const UNLISTED = "troupe_unlisted";
export const ORDER_EXTRA = "troupe_order";

/** SillyTavern sends a prefill to its Claude source only, so under any other a leftover one did nothing. */
export function namesOtherSource(file: JsonObject): boolean {
  const source = codec.text.read(file.chat_completion_source)?.trim().toLowerCase();
  return Boolean(source) && source !== "claude";
}

/** Written only where the choice differs from what the source implies. */
export const PREFILL_CLAUDE_ONLY = "extensions.troupe.prefill_claude_only";

export const isMarker = (id: string) => MARKERS.some((marker) => marker === id);

/** What SillyTavern must be told about a prompt, and what follows from its id here. */
export const flagsOf = (id: string) => ({
  marker: isMarker(id),
  system_prompt: isMarker(id) || ["main", "nsfw", "jailbreak", "enhanceDefinitions"].includes(id),
});

export const PROMPT: FieldMap<PresetPrompt> = {
  id: [codec.text, "identifier"],
  name: [codec.text, "name"],
  role: [codec.namedRole, "role"],
  content: [codec.text, "content"],
  inChat: [{ read: codec.flag.read, write: Number }, "injection_position"],
  depth: [codec.count, "injection_depth"],
  order: [codec.number, "injection_order"],
  triggers: [codec.triggers, "injection_trigger"],
  forbidOverrides: [codec.flag, "forbid_overrides"],
};

export const FORMATS: FieldMap<Preset["formats"]> = {
  lore: [codec.text, "wi_format"],
  scenario: [codec.text, "scenario_format"],
  personality: [codec.text, "personality_format"],
  newChat: [codec.text, "new_chat_prompt"],
  newGroupChat: [codec.text, "new_group_chat_prompt"],
  newExample: [codec.text, "new_example_chat_prompt"],
  groupNudge: [codec.text, "group_nudge_prompt"],
  continueNudge: [codec.text, "continue_nudge_prompt"],
  impersonation: [codec.text, "impersonation_prompt"],
  sendIfEmpty: [codec.text, "send_if_empty"],
};

const optional = codec.nullable(codec.number);
const offAtZero = codec.nullable(codec.number, 0);
const tokens: codec.Codec<number | null> = {
  read: codec.nullable(codec.count, 0).read,
  write: (value) => value ?? undefined,
};
const effort = codec.choice({ min: ["min", "minimal"], low: [], medium: [], high: [], max: [] });

export const SAMPLERS: FieldMap<Preset["samplers"]> = {
  temperature: [optional, "temperature"],
  topP: [optional, "top_p"],
  topK: [codec.nullable(codec.count, 0), "top_k"],
  topA: [offAtZero, "top_a"],
  minP: [offAtZero, "min_p"],
  frequencyPenalty: [optional, "frequency_penalty"],
  presencePenalty: [optional, "presence_penalty"],
  repetitionPenalty: [optional, "repetition_penalty"],
  seed: [codec.nullable(codec.number, -1), "seed"],
  reasoningEffort: [codec.nullable(effort, "auto"), "reasoning_effort"],
  maxReply: [tokens, "openai_max_tokens", "max_tokens"],
  maxContext: [tokens, "openai_max_context", "max_context"],
  limitContext: [codec.unlessEmpty(codec.flag), "extensions.troupe.limit_context"],
};

export const OPTIONS: FieldMap<Preset> = {
  names: [
    codec.choice({ none: [-1], groups: [0, false], field: [1, true], always: [2] }),
    "names_behavior",
    "names_in_completion",
  ],
  squash: [codec.flag, "squash_system_messages"],
  postProcessing: [
    codec.choice({
      none: [""],
      merge: ["merge", "merge_tools", "claude"],
      semi: ["semi", "semi_tools"],
      strict: ["strict", "strict_tools"],
      single: [],
    }),
    "custom_prompt_post_processing",
  ],
  prefill: [codec.text, "assistant_prefill"],
  impersonationPrefill: [codec.text, "assistant_impersonation"],
  continuePrefill: [codec.flag, "continue_prefill"],
  continuePostfix: [codec.text, "continue_postfix"],
};
