import { and, asc, eq } from "drizzle-orm";
import { documents, memories } from "../../../db/schema/index.ts";
import type { Preparing } from "../../runs/preparing.ts";
import { withinReach } from "../audience/reach.ts";
import type { Document } from "../documents/document.ts";
import type { Chunk } from "../documents/reader/block.ts";
import { searchMemories } from "../search/search-memories.ts";
import { fold, splitWords } from "../search/split-words.ts";

type Reading = Pick<Preparing, "services" | "setting" | "signal">;

export interface Part extends Chunk {
  /** From 1. */
  number: number;
  memoryId?: string;
}

const MOST_MATCHES = 12;
const MOST_WORDS = 40;
/** So that "refunds" finds "refunded". */
const STEM = 6;

/** A file's text in order. Once it is remembered, that is its memories, so that a moderator's edits hold. */
export async function loadParts({ services: { db }, setting }: Reading, file: Document): Promise<Part[]> {
  const [stored] = await db
    .select({ chunks: documents.chunks })
    .from(documents)
    .where(eq(documents.id, file.id));
  if (stored?.chunks) return stored.chunks.map((chunk, index) => ({ ...chunk, number: index + 1 }));
  // Turning memory off does not hide a file from the conversation that it was sent to.
  const isOwn = file.conversationId === setting.conversation.id;
  const rows = await db
    .select({ memoryId: memories.id, part: memories.part, text: memories.text, section: memories.section })
    .from(memories)
    .where(
      and(
        eq(memories.documentId, file.id),
        eq(memories.status, "active"),
        isOwn ? undefined : withinReach(setting.reach, memories),
      ),
    )
    .orderBy(asc(memories.part));
  return rows.map(({ part, ...row }) => ({ ...row, number: (part ?? 0) + 1 }));
}

/** The parts that bear on a query, best first. */
export async function matchingParts(
  { services, setting, signal }: Reading,
  file: Document,
  parts: Part[],
  query: string,
) {
  if (query.trim() === "") return [];
  const where = eq(memories.documentId, file.id);
  const { hits } = parts[0]?.memoryId
    ? await searchMemories(services, { reach: setting.reach, query, limit: MOST_MATCHES, where, signal })
    : { hits: [] };
  const found = hits.flatMap(({ memory }) => parts.find(({ memoryId }) => memoryId === memory.id) ?? []);
  return found.length > 0 ? found : byRareWords(parts, query);
}

/** For a file that is in no index. */
function byRareWords(parts: Part[], query: string) {
  const scored = parts.map((part) => ({ part, text: fold(`${part.section ?? ""} ${part.text}`), score: 0 }));
  const stems = new Set(splitWords(query.slice(0, 1000)).map(({ text }) => text.slice(0, STEM)));
  for (const stem of [...stems].slice(0, MOST_WORDS)) {
    const having = scored.filter(({ text }) => text.includes(stem));
    for (const one of having) one.score += Math.log((parts.length + 1) / (having.length + 0.5));
  }
  const best = Math.max(...scored.map(({ score }) => score));
  return scored
    .filter(({ score }) => score > best / 3)
    .sort((a, b) => b.score - a.score)
    .slice(0, MOST_MATCHES)
    .map(({ part }) => part);
}
