export { buildContext } from "./build-context.ts";
export { buildTurn } from "./build-turn.ts";
export type { Budget, BuiltContext, NamedPerson } from "./built-context.ts";
export { type Card, cardSchema } from "./card/card-schema.ts";
export { countTokens } from "./count-tokens.ts";
export { type Decision, describeDecision } from "./decisions.ts";
export { DEFAULT_SYSTEM_PROMPT } from "./default-system-prompt.ts";
export { explainPrefixBreak, type PrefixBreak, type PrefixBreakCause } from "./explain-prefix-break.ts";
export { DEFAULT_HISTORY_SIZE, messagesToLoad } from "./history/window.ts";
export type { Generation } from "./imported-fields.ts";
export type * from "./input.ts";
export type {
  ContextItem,
  Draft,
  ItemMedia,
  Media,
  PromptBasis,
  Sources,
  ToolCall,
  ToolRound,
} from "./item.ts";
export { draft, plainItem } from "./item.ts";
export { type ContextTag, LAYOUT, type LayoutRow, layoutOf, ZONE_LABELS, type Zone } from "./layout.ts";
export { type BookEntry, bookEntrySchema, type LoreSettings } from "./lore/lore-schema.ts";
export type { Lorebook, LoreTimer, LoreVerdict } from "./lore/lore-types.ts";
export { expandText } from "./macros/expand-text.ts";
export { MACRO_HELP } from "./macros/macro-help.ts";
export { STICKER_TOOL } from "./macros/scopes.ts";
export { type Preset, presetSchema } from "./preset/preset-schema.ts";
export type { CallSamplers } from "./providers/adapt-samplers.ts";
export { type Adaptation, describeAdaptation } from "./providers/adaptations.ts";
export type { ModelIdentity, Samplers } from "./providers/model-rules.ts";
export { type NormalisedPrompt, normalise } from "./providers/normalise.ts";
export type { RequestOptions } from "./providers/request-options.ts";
export { type ImageData, type ResolvedItem, resolveMediaForModel } from "./providers/resolve-media.ts";
export { linkMentions } from "./text/link-mentions.ts";
export { stripSpeakerLabel } from "./text/strip-speaker-label.ts";
