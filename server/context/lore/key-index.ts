import { hasWholeWord } from "./whole-word.ts";

/** The ways in which a key occurs in a text, as a set of the bits that `matchMode` gives. */
export type Hits = ReadonlyMap<string, number>;

export function matchMode(caseSensitive: boolean, wholeWords: boolean): number {
  return 1 << ((caseSensitive ? 2 : 0) + (wholeWords ? 1 : 0));
}

/** Greek has two lower-case sigmas, and Turkish İ gains a loose dot. */
const fold = (text: string) => text.toLowerCase().replaceAll("ς", "σ").replaceAll("i\u0307", "i");

/** Up to three characters as a small integer. Two different runs may share one, which costs only a check. */
const gram = (text: string, at: number, length: number) =>
  (length > 2 ? text.charCodeAt(at + 2) << 14 : 0) ^
  (length > 1 ? text.charCodeAt(at + 1) << 7 : 0) ^
  text.charCodeAt(at);

const LONGEST_GRAM = 3;
const GRAMS_TRIED = 32;

interface IndexedKey {
  key: string;
  exact: string;
  folded: string;
}

/**
 * Finds which of many plain keys a text holds without searching it for each. Every key is filed under its least
 * crowded run of three characters, and is searched for only in a text that has that run.
 */
export function indexKeys(keys: Iterable<string>): (text: string) => Hits {
  const shelves = new Map<number, IndexedKey[]>();
  const lengths = new Set<number>();
  for (const key of keys) {
    const exact = key.normalize();
    const folded = fold(exact);
    const length = Math.min(LONGEST_GRAM, folded.length);
    const crowd = (shelf: number) => shelves.get(shelf)?.length ?? 0;
    let best = gram(folded, 0, length);
    for (let at = 1; at + length <= folded.length && at < GRAMS_TRIED && crowd(best) > 0; at++) {
      const other = gram(folded, at, length);
      if (crowd(other) < crowd(best)) best = other;
    }
    const shelf = shelves.get(best) ?? [];
    shelf.push({ key, exact, folded });
    shelves.set(best, shelf);
    lengths.add(length);
  }

  return (written) => {
    const hits = new Map<string, number>();
    if (shelves.size === 0) return hits;
    const exact = written.normalize();
    const folded = fold(exact);
    const due = new Set<IndexedKey[]>();
    for (const length of lengths) {
      for (let at = 0; at + length <= folded.length; at++) {
        const shelf = shelves.get(gram(folded, at, length));
        if (shelf) due.add(shelf);
      }
    }
    for (const shelf of due) {
      for (const key of shelf) {
        if (!folded.includes(key.folded)) continue;
        hits.set(key.key, modes(folded, key.folded, false) | modes(exact, key.exact, true));
      }
    }
    return hits;
  };
}

function modes(text: string, key: string, caseSensitive: boolean): number {
  if (!text.includes(key)) return 0;
  return matchMode(caseSensitive, false) | (hasWholeWord(text, key) ? matchMode(caseSensitive, true) : 0);
}
