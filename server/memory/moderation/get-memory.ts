import { and, desc, eq, inArray, ne, or, sql } from "drizzle-orm";
import { conversations, memories, memoryUses, messages, personas, runs } from "../../../db/schema/index.ts";
import { found } from "../../errors.ts";
import { avatarUrl } from "../../files/avatars.ts";
import { placeLabel } from "../../inspector/place-label.ts";
import { readableText } from "../../inspector/readable-text.ts";
import { inspectableBy } from "../../runs/run-access.ts";
import type { Caller } from "../../services.ts";
import { excerpt } from "../../text.ts";
import type { Memory } from "../memory.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import { describeMemories } from "./describe-memories.ts";
import { loadHistory } from "./list-changes.ts";
import { loadSource } from "./load-source.ts";
import { openView, type View } from "./view.ts";

const MOST = 20;

/** One memory, with where it came from and what became of it. */
export async function getMemory(caller: Caller, { spaceId, id }: { spaceId: string; id: string }) {
  const { db } = caller;
  const view = await openView(caller, spaceId);
  const rows = await db
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(and(eq(memories.id, id), view.visible));
  const memory = found(rows, "memory");
  const source = await loadSource(caller, view, memory);
  return {
    ...found(await describeMemories(db, view, [memory]), "memory"),
    source,
    related: await loadRelated(caller, view, memory, source === "closed" ? null : memory.messageId),
    uses: await loadUses(caller, view, id),
    history: await loadHistory(db, view, id),
  };
}

async function loadRelated({ db }: Caller, view: View, memory: Memory, messageId: string | null) {
  const { id, supersededById, status } = memory;
  const wouldReplace = (status === "pending" && memory.replacesIds) || [];
  const rows = await db
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(
      and(
        view.visible,
        ne(memories.id, id),
        or(
          inArray(memories.id, [...wouldReplace, ...(supersededById ? [supersededById] : [])]),
          eq(memories.supersededById, id),
          messageId
            ? and(eq(memories.messageId, messageId), inArray(memories.kind, ["fact", "journal"]))
            : undefined,
        ),
      ),
    )
    .orderBy(desc(memories.seq))
    .limit(MOST);
  function relation(other: Memory) {
    if (other.id === supersededById) return "replaced_by";
    if (other.supersededById === id) return "replaces";
    return wouldReplace.includes(other.id) ? "would_replace" : "same_message";
  }
  return rows.map(
    (other) =>
      ({
        id: other.id,
        kind: other.kind,
        status: other.status,
        text: excerpt(other.text, 200),
        relation: relation(other),
      }) as const,
  );
}

/** The owner may inspect anybody's private replies, but each such look is audited, so none is quoted here. */
async function loadUses(caller: Caller, { conversationVisible, places }: View, memoryId: string) {
  const rows = await caller.db
    .select({
      id: runs.id,
      at: runs.createdAt,
      score: memoryUses.score,
      persona: { name: personas.name, avatarId: personas.avatarId },
      where: { platform: conversations.platform, channelId: conversations.channelId },
      asked: messages,
      total: sql<number>`(count(*) over ())::int`,
    })
    .from(memoryUses)
    .innerJoin(runs, eq(runs.id, memoryUses.runId))
    .innerJoin(conversations, eq(conversations.id, runs.conversationId))
    .innerJoin(messages, eq(messages.id, runs.triggerId))
    .innerJoin(personas, eq(personas.id, runs.personaId))
    .where(and(eq(memoryUses.memoryId, memoryId), await inspectableBy(caller), conversationVisible))
    .orderBy(desc(runs.seq))
    .limit(MOST);
  return {
    total: rows[0]?.total ?? 0,
    runs: rows.map(({ id, at, score, persona, where, asked }) => ({
      ...{ id, at, score },
      persona: { name: persona.name, avatarUrl: avatarUrl(persona.avatarId) },
      place: placeLabel(where.platform, places.get(where.channelId ?? "") ?? null),
      askedBy: asked.authorName,
      asked: excerpt(readableText(asked), 160),
    })),
  };
}
