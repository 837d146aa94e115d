import { and, desc, eq, gt, inArray, ne, or, type SQL, sql } from "drizzle-orm";
import { memories, memoryChanges } from "../../../db/schema/index.ts";
import { type Slots, statement } from "../../../db/statement.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { withinReach } from "../audience/reach.ts";
import { recallerOf, recallScope } from "../recall/recall-scope.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { coverage, topicWords } from "./compare-facts.ts";

const NEWEST = 50;
const ENOUGH = 0.6;

const selectCorrected = statement((db, { reach, scope }: Slots<{ reach: SQL; scope: SQL }>) => {
  const was = sql<string>`${memoryChanges.before}->>'text'`;
  return db
    .select({ memory: MEMORY_COLUMNS, was, at: memoryChanges.createdAt })
    .from(memories)
    .innerJoin(memoryChanges, eq(memoryChanges.memoryId, memories.id))
    .where(
      and(
        eq(memories.kind, "fact"),
        gt(memories.version, 1),
        inArray(memoryChanges.reason, ["edited", "approved", "deleted", "rejected"]),
        or(eq(memories.status, "deleted"), and(eq(memories.status, "active"), ne(memories.text, was))),
        reach,
        scope,
      ),
    )
    .orderBy(desc(memoryChanges.seq))
    .limit(NEWEST);
});

/** Notes and recall both ask, for the same reply. */
const loaded = new WeakMap<Preparing, ReturnType<typeof readCorrections>>();

/**
 * The facts that were lately reworded or deleted, newest first. Each can tell whether a text still says what it
 * used to, by its words. An undone change is none, since it is judged by the fact as it now stands.
 */
export function loadCorrections(preparing: Preparing) {
  const corrections = loaded.get(preparing) ?? readCorrections(preparing);
  loaded.set(preparing, corrections);
  return corrections;
}

async function readCorrections({ services: { db }, setting }: Preparing) {
  const rows = await selectCorrected(db, {
    reach: withinReach(setting.reach, memories),
    scope: recallScope(recallerOf(setting)),
  });

  const known = new Map<string, string[]>();
  function wordsOf(text: string) {
    const words = known.get(text) ?? topicWords(text);
    known.set(text, words);
    return words;
  }
  return rows.map(({ memory, was, at }) => {
    const old = topicWords(was, [memory.aboutId && memory.authorName]);
    const kept = memory.status === "active" ? wordsOf(memory.text) : [];
    const dropped = old.filter((word) => !kept.includes(word));
    function lingersIn(text: string) {
      const lower = text.toLowerCase();
      // Splitting a whole history into words is slow, and most of it has none of these.
      if (!old.some((word) => lower.includes(word))) return false;
      const words = wordsOf(text);
      return coverage(old, words) >= ENOUGH && (dropped.length === 0 || coverage(dropped, words) > 0);
    }
    return { memory, at, lingersIn };
  });
}
