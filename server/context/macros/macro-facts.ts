import type { ContextInput, ContextPersona, ToolDefinition } from "../input.ts";
import type { Clock } from "./time-macros.ts";
import type { Traced } from "./trace.ts";

/** The macros that tell of the conversation and the model. One without a value yields nothing. */
export const LIVE_VALUES = [
  "lastmessage",
  "lastchatmessage",
  "lastusermessage",
  "lastcharmessage",
  "lastmessageid",
  "lastgenerationtype",
  "input",
  "summary",
  "model",
  "maxprompt",
  "maxcontext",
  "maxresponse",
] as const;

/** Whom `{{user}}` and `{{persona}}` stand for. */
export interface MacroUser {
  id?: string;
  name: string;
  profile?: string;
}

/** All that macros can know. */
export interface MacroFacts extends Clock {
  persona: ContextPersona;
  user: MacroUser;
  /** The user in blocks that get cached, where that is not the same. */
  cachedUser?: MacroUser;
  /** The other characters who are there. */
  others?: readonly string[];
  tools?: readonly ToolDefinition[];
  offered?: readonly string[];
  variables?: ContextInput["variables"];
  /** Makes `{{pick}}` differ between conversations. */
  seed?: string;
  random: () => number;
  /** What `{{mesExamples}}` puts above each block. */
  exampleHeading?: string;
  live?: Partial<Record<(typeof LIVE_VALUES)[number], () => Traced | undefined>>;
}
