import { digest } from "../text/digest.ts";
import type { Candidate } from "./compile-book.ts";
import type { BookEntry } from "./lore-schema.ts";
import type { LoreInput, LoreTimer } from "./lore-types.ts";

/** The end of an effect that lasts for the rest of the conversation. */
export const FOREVER = Number.MAX_SAFE_INTEGER;

const digests = new WeakMap<BookEntry, string>();

function digestOf(entry: BookEntry): string {
  const known = digests.get(entry) ?? digest(JSON.stringify({ ...entry, extra: null }));
  digests.set(entry, known);
  return known;
}

export const entryKey = (bookId: string, entryId: string) => `${bookId}:${entryId}`;

/** The timers that still run, and by kind, the length of the conversation at which each entry's ends. */
export function runningTimers({ timers, length, books }: LoreInput, candidates: readonly Candidate[]) {
  const ends = { sticky: new Map<Candidate, number>(), cooldown: new Map<Candidate, number>() };
  // A conversation that has not grown past a timer's start was swiped or cut back, so the match never happened.
  const current = timers.filter(({ start, end }) => start < length && length < end);
  if (current.length === 0) return { kept: [], ends };

  const timed = new Set(current.map((timer) => timer.entryId));
  const byKey = new Map(
    candidates
      .filter(({ compiled }) => timed.has(compiled.entry.id))
      .map((candidate) => [entryKey(candidate.book.id, candidate.compiled.entry.id), candidate]),
  );
  const kept = current.filter((timer) => {
    // It is of another persona's book, which is back in play when that persona speaks.
    if (!books.some((book) => book.id === timer.bookId)) return true;
    const candidate = byKey.get(entryKey(timer.bookId, timer.entryId));
    if (!candidate || digestOf(candidate.compiled.entry) !== timer.digest) return false;
    ends[timer.kind].set(candidate, timer.end);
    return true;
  });
  return { kept, ends };
}

/** The timers of an entry that has just fired. Its cooldown follows its sticky time. */
export function startTimers(
  { book, compiled: { entry, decorators } }: Candidate,
  start: number,
): LoreTimer[] {
  const sticky = decorators.keepAfterMatch ? FOREVER : entry.sticky;
  const cooldown = decorators.onceOnly ? FOREVER : entry.cooldown;
  const timer = (kind: LoreTimer["kind"], messages: number) => ({
    bookId: book.id,
    entryId: entry.id,
    digest: digestOf(entry),
    kind,
    start,
    end: Math.min(FOREVER, start + messages),
  });
  return [
    ...(sticky > 0 ? [timer("sticky", sticky)] : []),
    ...(cooldown > 0 ? [timer("cooldown", sticky + cooldown)] : []),
  ];
}
