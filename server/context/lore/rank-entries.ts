import { type Candidate, compileBook } from "./compile-book.ts";
import type { Lorebook } from "./lore-types.ts";

const TIERS: Record<Lorebook["attachedTo"], number> = { channel: 0, persona: 1, server: 2 };

export type Ranking = ReturnType<typeof rankEntries>;

/** A channel's entries come first, then a persona's, then a server's, and among those the highest order. */
export function rankEntries(books: readonly Lorebook[]) {
  const shelves = books.map((book) => {
    const compiledBook = compileBook(book.entries);
    const candidates = new Map(
      compiledBook.entries.map((compiled) => [compiled, { book, compiled, rank: 0 }]),
    );
    return { compiledBook, candidates };
  });
  const all: Candidate[] = shelves
    .flatMap(({ candidates }) => [...candidates.values()])
    .sort(
      (a, b) =>
        TIERS[a.book.attachedTo] - TIERS[b.book.attachedTo] ||
        b.compiled.entry.order - a.compiled.entry.order,
    );
  for (const [rank, candidate] of all.entries()) candidate.rank = rank;

  return {
    all,
    books: shelves.map(({ compiledBook }) => compiledBook),
    /** The entries that have any of these keys. */
    owning: (keys: readonly string[]) =>
      shelves.flatMap(({ compiledBook, candidates }) =>
        keys
          .flatMap((key) => compiledBook.owners.get(key) ?? [])
          .flatMap((compiled) => candidates.get(compiled) ?? []),
      ),
  };
}
