import type { BookEntry } from "./lore-schema.ts";

/** What the `@@` lines at the top of an entry ask for. https://github.com/kwaroran/character-card-spec-v3 */
export interface Decorators extends Partial<Pick<BookEntry, "position" | "depth" | "role">> {
  activate?: true;
  dontActivate?: true;
  /** These two count the persona's messages. */
  onlyAfter?: number;
  onlyEvery?: number;
  keepAfterMatch?: true;
  onceOnly?: true;
  scanDepth?: number;
  /** One key of each list must be present. */
  additionalKeys?: string[][];
  excludeKeys?: string[];
  greeting?: number;
  /** It is the last to get room in the budget. */
  expendable?: true;
  /** A depth that is counted from the oldest message. */
  reverseDepth?: number;
}

const LINE = /\s*(@@@?)(\w+)([^\n]*)\n?/y;

/** Takes the decorators off the content. `ignored` names those that have no effect and no fallback that has. */
export function readDecorators(content: string) {
  const decorators: Decorators = {};
  const ignored: string[] = [];
  let end = 0;
  let understood = false;

  LINE.lastIndex = 0;
  for (let line = LINE.exec(content); line; line = LINE.exec(content)) {
    const [, mark, name = "", value = ""] = line;
    end = LINE.lastIndex;
    const isFallback = mark === "@@@";
    if (isFallback && understood) continue;
    understood = apply(decorators, name.toLowerCase(), value.trim());
    if (isFallback && understood) ignored.pop();
    if (!isFallback && !understood) ignored.push(name);
  }
  return { decorators, ignored, text: content.slice(end) };
}

const FLAGS = new Map<string, Decorators>([
  ["activate", { activate: true }],
  ["dont_activate", { dontActivate: true }],
  ["keep_activate_after_match", { keepAfterMatch: true }],
  ["dont_activate_after_match", { onceOnly: true }],
  ["ignore_on_max_context", { expendable: true }],
]);

const NUMBERS = new Map<string, keyof Decorators>([
  ["activate_only_after", "onlyAfter"],
  ["activate_only_every", "onlyEvery"],
  ["scan_depth", "scanDepth"],
  ["is_greeting", "greeting"],
  ["depth", "depth"],
  ["reverse_depth", "reverseDepth"],
]);

const CHOICES = new Map<string, Decorators>([
  ["role system", { role: "system" }],
  ["role user", { role: "user" }],
  ["role assistant", { role: "assistant" }],
  ["position before_desc", { position: "before" }],
  ["position after_desc", { position: "after" }],
  ["position personality", { position: "after" }],
  ["position scenario", { position: "after" }],
]);

function apply(decorators: Decorators, name: string, value: string): boolean {
  const fixed = FLAGS.get(name) ?? CHOICES.get(`${name} ${value.toLowerCase()}`);
  const numbered = NUMBERS.get(name);
  const keys = value.split(",").filter((key) => key.trim());
  if (fixed) {
    Object.assign(decorators, fixed);
  } else if (numbered && /^-?\d{1,9}$/.test(value)) {
    Object.assign(decorators, { [numbered]: Math.max(0, Number(value)) });
  } else if (name === "additional_keys" && keys.length > 0) {
    decorators.additionalKeys ??= [];
    decorators.additionalKeys.push(keys);
  } else if (name === "exclude_keys" && keys.length > 0) {
    decorators.excludeKeys ??= [];
    for (const key of keys) decorators.excludeKeys.push(key);
  } else {
    return false;
  }
  return true;
}
