import type { Decision } from "./decisions.ts";
import type { Variables } from "./input.ts";
import type { ContextItem, Sources } from "./item.ts";
import type { LoreTimer, LoreVerdict } from "./lore/lore-types.ts";
import type { Samplers } from "./providers/model-rules.ts";
import type { RequestOptions } from "./providers/request-options.ts";

/** What `buildContext` returns. It is plain JSON, and `buildTurn` makes one list of it. */
export interface BuiltContext {
  contextItems: ContextItem[];
  /** Manual prompts, stop requests and impersonation: after the history. */
  tailDirectives: ContextItem[];
  /** Softer guidance: just above the last exchange. */
  lowerPriorityTailDirectives: ContextItem[];
  /** The admin's content instruction: last of all. */
  uncensorDirective: ContextItem | null;
  nudgeItem: ContextItem | null;
  memoryInjectionItems: ContextItem[];
  /** From `ref_1` and `media_1` to the platform's id of the message, or to its own where it has none. */
  messageIdMap: Record<string, string>;
  /** Everyone but the persona, by the names that the prompt gives them. */
  people: NamedPerson[];
  /** The name of whoever the model writes as. */
  speakerName: string;
  /** The tools that this turn is offered. */
  toolNames: string[];
  budget: Budget;
  decisions: Decision[];
  /** As this build left them. The input is never changed, so a preview need only not store these. */
  variables: Variables;
  /** The messages and people whose words the variables hold. */
  variableSources: Sources;
  lore: { timers: LoreTimer[]; verdicts: LoreVerdict[] };
  /** The preset's. They are also in `request`. */
  samplers: Samplers;
  /** The words that the reply starts from, or an empty string. It is also in `request`. */
  prefill: string;
  /** The third argument of `normalise`. */
  request: RequestOptions;
}

export interface NamedPerson {
  id: string;
  name: string;
}

/** In tokens. `available` is what the window leaves for items, and `used` is what they take. */
export interface Budget {
  window: number;
  /** Ask the model for no more than this. */
  reservedForReply: number;
  /** Kept free because models count tokens in different ways. */
  margin: number;
  tools: number;
  available: number;
  used: number;
}
