import type { CompiledBook, CompiledEntry } from "./compile-book.ts";
import { type Hits, indexKeys } from "./key-index.ts";
import type { BookEntry } from "./lore-schema.ts";

/** A message by how far back it lies, a field of the card, or an entry that fired. */
type Source = number | BookEntry["scans"][number] | CompiledEntry;

/** Where the plain keys of a turn's books have been seen. Each text is read once, however many passes there are. */
export function keySightings(books: readonly CompiledBook[], expand: (text: string) => string) {
  const named = Map.groupBy(new Set(books.flatMap((book) => book.namedKeys)), (key) => expand(key).trim());
  named.delete("");
  const findNamed = indexKeys(named.keys());
  const seen = new Map<string, { source: Source; modes: number }[]>();
  const modesInLore = new Map<string, number>();

  return {
    /** Returns the keys that the text holds. For lore, only those that no other entry held in that way. */
    read(text: string, source: Source): string[] {
      const keys: string[] = [];
      function note(key: string, modes: number) {
        if (typeof source === "object") {
          const known = modesInLore.get(key) ?? 0;
          if ((known | modes) === known) return;
          modesInLore.set(key, known | modes);
        }
        if (!seen.get(key)?.push({ source, modes })) seen.set(key, [{ source, modes }]);
        keys.push(key);
      }
      for (const book of books) for (const [key, modes] of hitsIn(book, text, source)) note(key, modes);
      for (const [key, modes] of findNamed(text))
        for (const written of named.get(key) ?? []) note(written, modes);
      return keys;
    },

    first: (key: string, mode: number, visible: (source: Source) => boolean) =>
      seen.get(key)?.find(({ source, modes }) => modes & mode && visible(source))?.source,
  };
}

/** Lore is the same from turn to turn, so its hits are remembered. People's words are not. */
function hitsIn(book: CompiledBook, text: string, source: Source): Hits {
  if (typeof source !== "object") return book.findKeys(text);
  const known = book.scanned.get(source);
  if (known?.text === text) return known.hits;
  const hits = book.findKeys(text);
  book.scanned.set(source, { text, hits });
  return hits;
}
