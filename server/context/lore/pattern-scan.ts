import { type PatternFailure, regexBudget, SKIPPED } from "../regex/run-patterns.ts";
import { testKeys } from "../regex/test-keys.ts";
import type { CompiledEntry } from "./compile-book.ts";
import { withNames } from "./lore-keys.ts";
import { inQuotes } from "./phrases.ts";

/** Runs the pattern keys of a turn, all that may see a text at once, since each start of the runner has a cost. */
export function patternScan(entries: readonly CompiledEntry[], expand: (text: string) => string) {
  // Slow keys use up a budget of their own, so that they cannot switch off the regex scripts of a prompt.
  const budget = regexBudget();
  const failures = new Map<string, PatternFailure>();
  const byView = new Map<string, Set<string>>();
  const inLore = new Set<string>();
  const patternsOf = (some: readonly CompiledEntry[]) => new Set(some.flatMap(({ patterns }) => patterns));
  const notInLore = patternsOf(entries);
  let skippable = [...notInLore];

  function run(keys: ReadonlySet<string>, text: string): string[] {
    if (keys.size === 0) return [];
    const patterns = Map.groupBy(keys, (key) => withNames(key, expand));
    const result = testKeys(patterns.keys(), text, budget);
    for (const [pattern, failure] of result.failures) {
      for (const key of patterns.get(pattern) ?? []) if (!failures.has(key)) failures.set(key, failure);
    }
    return [...result.matched].flatMap((pattern) => patterns.get(pattern) ?? []);
  }

  function runInTime(keys: () => ReadonlySet<string>, text: () => string) {
    if (budget.ms > 0) return run(keys(), text());
    for (const key of skippable) if (!failures.has(key)) failures.set(key, SKIPPED);
    skippable = [];
    return [];
  }

  return {
    inLore,

    /** The keys that match a text, of the entries that see it. `view` names the two, and is run once. */
    matches(view: string, sees: (entry: CompiledEntry) => boolean, text: () => string): ReadonlySet<string> {
      const matched =
        byView.get(view) ??
        new Set(entries.length > 0 ? runInTime(() => patternsOf(entries.filter(sees)), text) : []);
      byView.set(view, matched);
      return matched;
    },

    /** Returns the keys that match lore for the first time. */
    addLore(text: () => string): string[] {
      const fresh = notInLore.size > 0 ? runInTime(() => notInLore, text) : [];
      for (const key of fresh) {
        notInLore.delete(key);
        inLore.add(key);
      }
      return fresh;
    },

    /** Why an entry that did not match may not have had its chance. */
    problem({ patterns }: CompiledEntry): string | undefined {
      const key = patterns.find((pattern) => failures.has(pattern));
      return key && `Its key ${inQuotes(key)} could not be tried. ${failures.get(key)?.message}`;
    },
  };
}

export type PatternScan = ReturnType<typeof patternScan>;
