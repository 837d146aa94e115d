import type { Decision } from "./decisions.ts";
import type { ContextItem } from "./item.ts";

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
