import type { Generation } from "../imported-fields.ts";
import type { RegexScript } from "../regex/regex-schema.ts";
import type { RegexBudget } from "../regex/run-patterns.ts";
import type { BookEntry, LoreSettings, SCANNABLE_FIELDS } from "./lore-schema.ts";

export interface Lorebook {
  id: string;
  name: string;
  /** What it is attached to, which ranks it: a channel's first, then a persona's, then a server's. */
  attachedTo: "channel" | "persona" | "server";
  entries: readonly BookEntry[];
}

/** A running sticky or cooldown effect, counted in messages. It is stored, so its shape must keep opening. */
export interface LoreTimer {
  bookId: string;
  entryId: string;
  /** Of the entry, since editing it ends its effect. */
  digest: string;
  kind: "sticky" | "cooldown";
  start: number;
  end: number;
}

export interface LoreInput {
  books: readonly Lorebook[];
  settings: LoreSettings;
  /** Oldest first. */
  messages: readonly { name: string; text: string }[];
  /** How many messages the whole conversation has. */
  length: number;
  /** How many of them are the persona's, as far as is known. */
  personaMessages: number;
  /** The greeting that opened the conversation, where 0 is the main one. Without it, `@@is_greeting` is ignored. */
  greeting?: number;
  timers: readonly LoreTimer[];
  generation: Generation;
  names: { char: string; user: string };
  character: { name: string; tags: readonly string[] };
  /** The platform's ids of the channel and of those above it. */
  channelIds: readonly string[];
  fields: Partial<Record<(typeof SCANNABLE_FIELDS)[number], string>>;
  regexScripts: readonly RegexScript[];
  /** The tokens that the whole prompt may take. */
  promptBudget: number;
}

export interface LoreWorld {
  random: () => number;
  countTokens: (text: string) => number;
  /** For the regex scripts, if they share one with the rest of a prompt. */
  regexBudget?: RegexBudget;
}

export interface ActiveLore extends Pick<BookEntry, "position" | "depth" | "role" | "outlet" | "order"> {
  /** Unique among all books. */
  key: string;
  /** Without decorators and after regex scripts. Its identity macros are still as written. */
  text: string;
  /** It is active on every turn, so it can sit in the cached prefix. Under `exact`, only while the budget lasts. */
  steady: boolean;
}

/** What became of one entry. It holds no one's words but the book's, so it is stored with the run. */
export interface LoreVerdict {
  bookId: string;
  bookName: string;
  entryId: string;
  title: string;
  /** The `key` of its `ActiveLore`, if it fired. */
  key: string | null;
  /** A plain sentence. */
  why: string;
}

export interface LoreResult {
  /** Lowest order first. */
  active: ActiveLore[];
  /** For the next turn. */
  timers: LoreTimer[];
  /** Every entry that fired, and every one that matched or was running but was held back. */
  verdicts: LoreVerdict[];
}
