import { inArray, sql } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { lorebooks } from "../../db/schema/index.ts";
import { type BookEntry, bookEntrySchema } from "../context/lore/lore-schema.ts";

const MAX_CACHED_CHARACTERS = 48_000_000;
const BOOK_OVERHEAD = 10_000;

/** By the book's id, least recently used first. */
const cache = new Map<string, { version: number; size: number; entries: readonly BookEntry[] }>();
let cachedCharacters = 0;

/**
 * The entries of books, by their ids. An unchanged book is not read again and gives the very same list, which
 * lets activation keep what it compiled from it.
 */
export async function loadEntries(db: Queryable, books: readonly { id: string; version: number }[]) {
  const found = new Map<string, readonly BookEntry[]>();
  for (const { id, version } of books) {
    const known = cache.get(id);
    if (known?.version !== version) continue;
    found.set(id, known.entries);
    cache.delete(id);
    cache.set(id, known);
  }

  const missing = books.filter(({ id }) => !found.has(id)).map(({ id }) => id);
  if (missing.length === 0) return found;
  const rows = await db
    .select({ id: lorebooks.id, version: lorebooks.version, json: sql<string>`${lorebooks.entries}::text` })
    .from(lorebooks)
    .where(inArray(lorebooks.id, missing));
  for (const { id, version, json } of rows) {
    const entries = bookEntrySchema.array().parse(JSON.parse(json));
    const size = json.length + BOOK_OVERHEAD;
    found.set(id, entries);
    forget(id);
    cache.set(id, { version, size, entries });
    cachedCharacters += size;
  }
  for (const id of cache.keys()) {
    if (cachedCharacters <= MAX_CACHED_CHARACTERS) break;
    forget(id);
  }
  return found;
}

function forget(id: string) {
  cachedCharacters -= cache.get(id)?.size ?? 0;
  cache.delete(id);
}
