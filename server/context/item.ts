import { type ContextTag, layoutOf, type Zone } from "./layout.ts";

/** One piece of a prompt. It is plain JSON. */
export interface ContextItem extends Draft {
  /** With its images, its tool calls and the framing that a provider adds. */
  tokens: number;
  /** The last item above the tail slot. A prompt has exactly one. */
  cacheBoundary: boolean;
}

/** An item before it is measured and placed. Contributors and presets deal in these. */
export interface Draft {
  /** The same from run to run for the same block or message. */
  key: string;
  tag: ContextTag;
  zone: Zone;
  role: "system" | "user" | "assistant";
  text: string;
  sources: Sources;
  /** The name of a preset's prompt or the title of a lore entry. No model sees it. */
  label?: string;
  /** The keys of the lorebook entries that it holds. */
  loreKeys?: string[];
  media?: ItemMedia[];
  /** Calls and their results share an item, so that nothing can part them. */
  toolCalls?: ToolCall[];
  /** Whose turn it belongs to. Notices have none. */
  speakerId?: string;
  /** How many dialogue items follow a positional insert. */
  depth?: number;
  /** The text is a prompt that someone wrote, so the last pass may resolve its random macros. */
  template?: true;
  /** A random macro chose part of the text. */
  randomised?: true;
  /** A macro in it follows the clock, the newest message or a variable that changes. */
  volatile?: true;
  /** Neighbours of one role that share this are sent as one text, parted by a line break. */
  joinKey?: string;
  /** A preset gave it its role, so it is no note of Troupe's own. */
  presetRole?: true;
  /** Of the text before the choice, which tells an edit from another choice. */
  templateDigest?: string;
  /** The prompt that an override replaced and quotes. */
  original?: {
    label: string;
    templateDigest: string;
    textDigest: string;
    randomised?: true;
    volatile?: true;
  };
  /** Where regex scripts have depth limits: the message before any ran, and the names of those that reach it. */
  scripted?: { digest: string; scripts: string[] };
  /** The text was cut to fit the budget. */
  shortened?: true;
  /** Present on the triggering message alone. */
  trigger?: PromptBasis;
}

/** What a prompt was built on, so that two stored prompts can explain why they differ. */
export interface PromptBasis {
  /** The position at which the history window starts. */
  windowStart: number;
  /** How many items the budget pushed out. */
  droppedItems: number;
  /** The local date. */
  day: string;
  toolNames: string[];
  /** A stored prompt may lack this and the following, and they are then not compared. */
  toolsDigest?: string;
  personaDigest?: string;
  historySize?: number;
  timeZone?: string;
  /** The keys of the messages of which regex scripts with depth limits left nothing. */
  blanked?: string[];
}

/** The messages and people behind an item, so that a deletion can reach it. */
export interface Sources {
  messageIds: string[];
  personIds: string[];
}

/** Says what was attached, and nothing about what a model can do with it. */
export interface Media {
  id: string;
  name: string;
  mediaType: string | null;
  bytes: number;
  width?: number | null;
  height?: number | null;
  /** An earlier attempt to load it failed for good. */
  unreadable?: boolean;
  /** Its text reaches the model another way, so its note does not say that it cannot be seen. */
  readAsText?: boolean;
}

export interface ItemMedia extends Media {
  /** Such as `media_1`. */
  handle?: string;
  /** Why no model is shown this image. It is then neither loaded nor counted. */
  withheld?: "too-many" | "unreadable";
}

export interface ToolRound {
  /** What the persona said as it made the calls. */
  text?: string;
  calls: readonly ToolCall[];
  /** The messages and people whose words the results hold. */
  sources?: Partial<Sources>;
}

export interface ToolCall {
  id: string;
  name: string;
  input: unknown;
  output: string;
  /** What the provider attached to the call and wants back, such as a thought signature. */
  providerOptions?: Record<string, Record<string, string>>;
}

/** A system item in its block's zone. `details` overrides any of that. */
export function draft(tag: ContextTag, text: string, details: Partial<Draft> = {}): Draft {
  return {
    key: tag,
    tag,
    zone: layoutOf(tag).zone,
    role: "system",
    text,
    sources: { messageIds: [], personIds: [] },
    ...details,
  };
}

/** An unmeasured item for a call that needs no layout, ready for `resolveMediaForModel` and `normalise`. */
export function plainItem(role: Draft["role"], text: string, media: readonly Media[] = []): ContextItem {
  const tag = role === "system" ? "SYSTEM_PROMPT" : "DIALOGUE_MESSAGE";
  const attached = media.length > 0 && { media: [...media] };
  return { ...draft(tag, text, { role, ...attached }), tokens: 0, cacheBoundary: false };
}

export function isEmpty(item: Draft): boolean {
  return item.text.trim() === "" && !item.media?.length && !item.toolCalls?.length;
}

export function sumTokens(items: readonly ContextItem[]): number {
  return items.reduce((sum, item) => sum + item.tokens, 0);
}

export function mergeSources(all: readonly (Partial<Sources> | undefined)[]): Sources {
  const [messageIds, personIds] = [new Set<string>(), new Set<string>()];
  for (const sources of all) {
    for (const id of sources?.messageIds ?? []) messageIds.add(id);
    for (const id of sources?.personIds ?? []) personIds.add(id);
  }
  return { messageIds: [...messageIds], personIds: [...personIds] };
}
