import { and, asc, count, desc, eq, gte, isNull } from "drizzle-orm";
import { channels, documents, embeddingQueue, memories, personas } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import { found } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { placeName } from "../../spaces/channel-path.ts";
import { reachOfActor, withinReach } from "../audience/reach.ts";
import { loadEmbedder, loadSearchIndex } from "../embeddings/load-embedder.ts";
import { DOCUMENT_COLUMNS } from "./document.ts";
import { findDocument } from "./find-document.ts";

const PAGE = 50;

export async function listDocuments(caller: Caller, { spaceId }: { spaceId: string }) {
  const { db, actor } = caller;
  requireRole(actor, spaceId, "moderator");
  const reach = await reachOfActor(caller, spaceId);
  const rows = await db
    .select({ document: DOCUMENT_COLUMNS, channel: channels, personaName: personas.name })
    .from(documents)
    .leftJoin(channels, eq(channels.id, documents.channelId))
    .leftJoin(personas, eq(personas.id, documents.personaId))
    .where(and(eq(documents.kind, "document"), isNull(documents.deletedAt), withinReach(reach, documents)))
    .orderBy(desc(documents.createdAt), documents.id);
  const waiting = await awaitingEmbedding(caller, spaceId);

  return rows.map(({ document, channel, personaName }) => {
    const { id, version, title, fileName, size, format, state, problem, parts, indexedParts } = document;
    const unembedded = state === "ready" ? (waiting.get(id) ?? 0) : 0;
    return {
      ...{ id, version, title, fileName, size, format, problem, parts, personaName },
      /** While it is `embedding`, it is already found by its words. */
      stage: unembedded > 0 ? ("embedding" as const) : state,
      /** How many of its parts are through that stage. */
      done: indexedParts - unembedded,
      channelId: document.channelId,
      placeName: channel && placeName(channel),
      personaId: document.personaId,
      isReplacement: document.replacesId !== null,
      createdAt: document.createdAt,
    };
  });
}

async function awaitingEmbedding(caller: Caller, spaceId: string) {
  const index = await loadSearchIndex(caller);
  if (index.problem || !(await loadEmbedder(caller, index))) return new Map<string | null, number>();
  const rows = await caller.db
    .select({ id: memories.documentId, parts: count() })
    .from(embeddingQueue)
    .innerJoin(memories, eq(memories.id, embeddingQueue.memoryId))
    .where(and(eq(memories.spaceId, spaceId), eq(memories.kind, "document"), eq(memories.status, "active")))
    .groupBy(memories.documentId);
  return new Map(rows.map(({ id, parts }) => [id, parts]));
}

export async function listChunks(caller: Caller, { id, cursor }: { id: string; cursor?: number | null }) {
  await findDocument(caller, id, "moderator");
  const rows = await caller.db
    .select({ id: memories.id, part: memories.part, section: memories.section, text: memories.text })
    .from(memories)
    .where(and(eq(memories.documentId, id), eq(memories.status, "active"), gte(memories.part, cursor ?? 0)))
    .orderBy(asc(memories.part))
    .limit(PAGE + 1);
  return { items: rows.slice(0, PAGE), nextCursor: rows[PAGE]?.part ?? null };
}

export async function downloadDocument(caller: Caller, id: string) {
  const { fileName } = await findDocument(caller, id, "moderator");
  const rows = await caller.db
    .select({ content: documents.content })
    .from(documents)
    .where(eq(documents.id, id));
  return {
    fileName,
    content: found(
      rows.flatMap(({ content }) => content ?? []),
      "document",
    ),
  };
}
