import { asc, eq } from "drizzle-orm";
import { memories, memoryChanges } from "../../db/schema/index.ts";
import { isOwn, listOwnServers } from "../memory/facts/own-memories.ts";
import type { Caller } from "../services.ts";

/** What the Privacy page lists as remembered, with each fact's history. */
export async function exportMemories(caller: Caller) {
  const { id, kind, text, status, pinned, shared, writtenBy, saidAt } = memories;
  const { reason, byKind, createdAt, after } = memoryChanges;
  const servers = [];
  for (const server of await listOwnServers(caller)) {
    const own = await isOwn(caller, server.id);
    const rows = await caller.db
      .select({ id, kind, text, status, pinned, shared, writtenBy, saidAt })
      .from(memories)
      .where(own)
      .orderBy(asc(memories.seq));
    const changes = await caller.db
      .select({ id, reason, by: byKind, at: createdAt, after })
      .from(memoryChanges)
      .innerJoin(memories, eq(id, memoryChanges.memoryId))
      .where(own)
      .orderBy(asc(memoryChanges.seq));
    const histories = Map.groupBy(changes, (change) => change.id);
    servers.push(
      rows.map(({ id, ...memory }) => ({
        server: server.name,
        ...memory,
        history: histories
          .get(id)
          ?.map(({ reason, by, at, after }) => ({ reason, by, at, text: after.text })),
      })),
    );
  }
  return servers.flat();
}
