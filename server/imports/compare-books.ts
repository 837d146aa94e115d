import type { BookEntry } from "../context/lore/lore-schema.ts";

type Entries = readonly BookEntry[];

const textOf = ({ content }: BookEntry) => content.replace(/\s+/g, " ").trim();

const textsOf = (entries: Entries) => new Set(entries.map(textOf).filter(Boolean));

/**
 * Whether two books are versions of one, as a card's copy and its world file are. Their names often differ, so
 * the texts decide. Where a card names the file, one text in common is enough.
 */
export function areTwins(a: Entries, b: Entries, named = false) {
  const [ours, theirs] = [textsOf(a), textsOf(b)];
  const shared = ours.intersection(theirs).size;
  return shared > (named ? 0 : Math.min(ours.size, theirs.size) / 2);
}

// The finer settings are left out, because the two formats have different defaults for them.
const gistOf = (entry: BookEntry) =>
  JSON.stringify([textOf(entry), entry.keys, entry.secondaryKeys, entry.enabled, entry.alwaysOn]);

export function addsNothing(book: Entries, to: Entries) {
  return new Set(book.map(gistOf)).isSubsetOf(new Set(to.map(gistOf)));
}
