import type { CompiledEntry } from "./compile-book.ts";
import type { LoreKey } from "./lore-keys.ts";
import { inQuotes } from "./phrases.ts";
import type { Scan } from "./scan.ts";

/** Why an entry is due. With `but`, one of its keys is there and the rest of its condition fails. */
export interface Match {
  why: string;
  but?: string;
}

/** Undefined when none of the entry's primary keys is there. */
export function matchKeys(compiled: CompiledEntry, scan: Scan): Match | undefined {
  for (const key of compiled.primary) {
    const where = scan.find(key, compiled);
    if (!where) continue;
    const why = `The ${key.kind === "pattern" ? "pattern" : "key"} ${inQuotes(key.written)} is in ${where}`;
    return { why, but: unmetCondition(compiled, (other) => scan.find(other, compiled) !== undefined) };
  }
  return undefined;
}

function unmetCondition(compiled: CompiledEntry, present: (key: LoreKey) => boolean): string | undefined {
  const excluded = compiled.excluded.find(present);
  if (excluded) return `${inQuotes(excluded.written)} is there too, which rules it out`;
  if (compiled.additional.some((keys) => !keys.some(present))) return "none of its additional keys is there";

  const { secondary, entry } = compiled;
  if (secondary.length === 0) return undefined;
  switch (entry.logic) {
    case "any":
      return secondary.some(present) ? undefined : "none of its secondary keys is there";
    case "not-all":
      return secondary.every(present) ? "all of its secondary keys are there, which rules it out" : undefined;
    case "none": {
      const there = secondary.find(present);
      return there && `the secondary key ${inQuotes(there.written)} is there too, which rules it out`;
    }
    case "all": {
      const absent = secondary.find((key) => !present(key));
      return absent && `the secondary key ${inQuotes(absent.written)} is missing`;
    }
  }
}

/** How many keys speak for an entry in its group. Secondary keys count where their presence is asked for. */
export function scoreKeys(compiled: CompiledEntry, scan: Scan): number {
  const hits = (keys: LoreKey[]) => keys.filter((key) => scan.find(key, compiled)).length;
  const { primary, secondary, entry } = compiled;
  const extra = entry.logic === "any" || entry.logic === "all" ? hits(secondary) : 0;
  return hits(primary) + extra;
}
