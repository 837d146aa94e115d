export type { Budget, BuiltContext, NamedPerson } from "./built-context.ts";
export { type Decision, describeDecision } from "./decisions.ts";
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
export type { CallSamplers } from "./providers/adapt-samplers.ts";
export { type Adaptation, describeAdaptation } from "./providers/adaptations.ts";
export type { ModelIdentity, Samplers } from "./providers/model-rules.ts";
export { type NormalisedPrompt, normalise } from "./providers/normalise.ts";
export { type ImageData, type ResolvedItem, resolveMediaForModel } from "./providers/resolve-media.ts";
