import { type Decorators, readDecorators } from "./decorators.ts";
import { type Hits, indexKeys } from "./key-index.ts";
import { type LoreKey, readKeys } from "./lore-keys.ts";
import type { BookEntry } from "./lore-schema.ts";
import type { Lorebook } from "./lore-types.ts";

/** What follows from an entry alone, so that it is worked out once and not in every turn. */
export interface CompiledEntry {
  entry: BookEntry;
  text: string;
  decorators: Decorators;
  primary: LoreKey[];
  secondary: LoreKey[];
  additional: LoreKey[][];
  excluded: LoreKey[];
  /** Of all four kinds. */
  keys: LoreKey[];
  /** Those of them that are patterns, as written. */
  patterns: string[];
  groups: string[];
}

export interface CompiledBook {
  entries: CompiledEntry[];
  /** By a key as written, the entries that have it. */
  owners: Map<string, CompiledEntry[]>;
  /** The keys that `findKeys` does not know. */
  namedKeys: string[];
  withPatterns: CompiledEntry[];
  findKeys: (text: string) => Hits;
  /** The keys of this book that the text of an entry of any book held when it was last scanned. */
  scanned: WeakMap<CompiledEntry, { text: string; hits: Hits }>;
}

/** An entry in one turn. A lower rank comes first for the budget. */
export interface Candidate {
  book: Lorebook;
  compiled: CompiledEntry;
  rank: number;
}

const books = new WeakMap<readonly BookEntry[], CompiledBook>();

export function compileBook(source: readonly BookEntry[]): CompiledBook {
  const known = books.get(source);
  if (known) return known;

  const entries = source.map(compileEntry).sort((a, b) => b.entry.order - a.entry.order);
  const owners = new Map<string, CompiledEntry[]>();
  const kinds = { plain: new Set<string>(), named: new Set<string>(), pattern: new Set<string>() };
  for (const compiled of entries) {
    for (const { written, kind } of compiled.keys) {
      kinds[kind].add(written);
      if (!owners.get(written)?.push(compiled)) owners.set(written, [compiled]);
    }
  }
  const book: CompiledBook = {
    entries,
    owners,
    namedKeys: [...kinds.named],
    withPatterns: entries.filter(({ patterns }) => patterns.length > 0),
    findKeys: indexKeys(kinds.plain),
    scanned: new WeakMap(),
  };
  books.set(source, book);
  return book;
}

function compileEntry(entry: BookEntry): CompiledEntry {
  const { decorators, text } = readDecorators(entry.content);
  // An entry that is off is matched only to tell why it did not fire, which is not worth running a pattern for.
  const read = (keys: readonly string[] = []) =>
    readKeys(keys).filter(({ kind }) => entry.enabled || kind !== "pattern");
  const primary = read(entry.keys);
  const secondary = entry.selective ? read(entry.secondaryKeys) : [];
  const additional = decorators.additionalKeys?.map((keys) => read(keys)) ?? [];
  const excluded = read(decorators.excludeKeys);
  const keys = [primary, secondary, excluded, ...additional].flat();
  return {
    entry,
    text,
    decorators,
    primary,
    secondary,
    additional,
    excluded,
    keys,
    patterns: keys.filter(({ kind }) => kind === "pattern").map(({ written }) => written),
    groups: [...new Set(entry.group.split(",").map((name) => name.trim()))].filter(Boolean),
  };
}
