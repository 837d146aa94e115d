import { randomUUID } from "node:crypto";
import { and, asc, eq, inArray, ne, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { type MemoryState, memories, memoryChanges } from "../../../db/schema/index.ts";
import type { Sources } from "../../context/index.ts";
import { editConflict, found } from "../../errors.ts";
import type { Services } from "../../services.ts";
import type { Memory } from "../memory.ts";
import { MEMORY_COLUMNS, rewordMemory } from "../store-memories.ts";

export type MemoryChange = typeof memoryChanges.$inferSelect;

export interface Cause {
  reason: MemoryChange["reason"];
  by: { kind: MemoryChange["byKind"]; personId: string | null };
  /** Joins an earlier call's batch, so that both are undone as one. */
  batchId?: string;
  undoes?: string;
  sources?: Partial<Sources>;
}

export interface MemoryEdit {
  id: string;
  /** The version that the editor saw. Any other is a conflict. */
  version?: number;
  set: Partial<MemoryState>;
}

export const stateOf = ({ text, status, pinned, shared, supersededById, writtenBy }: MemoryState) => ({
  text,
  status,
  pinned,
  shared,
  supersededById,
  writtenBy,
});

/**
 * The only way to change memories, which keeps their history whole. The caller has checked access.
 * Returns those that changed, as they are now. An edit that changes nothing is not recorded.
 */
export async function changeMemories(services: Services, tx: Tx, edits: MemoryEdit[], cause: Cause) {
  const { batchId = randomUUID() } = cause;
  const changed: Memory[] = [];
  if (edits.length === 0) return { batchId, changed };
  const ids = edits.map(({ id }) => id);
  // Locking in one order keeps two bulk actions from waiting for each other.
  const locked: Memory[] = await tx
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(inArray(memories.id, ids))
    .orderBy(asc(memories.id))
    .for("no key update");
  const current = new Map(locked.map((memory) => [memory.id, memory]));
  const approved: Memory[] = [];

  for (const { id, version, set } of edits) {
    const old = current.get(id) ?? found<Memory>([], "memory");
    if (version !== undefined && version !== old.version) throw editConflict("this memory");
    const given = Object.entries(set).filter(([, value]) => value !== undefined);
    const after = stateOf({ ...old, ...Object.fromEntries(given) });
    if (JSON.stringify(after) === JSON.stringify(stateOf(old))) continue;
    const { text, ...rest } = after;
    if (text !== old.text) await rewordMemory(services, tx, old, text);
    const rows = await tx
      .update(memories)
      .set({ ...rest, version: old.version + 1, changedAt: sql`now()` })
      .where(eq(memories.id, id))
      .returning(MEMORY_COLUMNS);
    const memory = found(rows, "memory");
    await recordChange(tx, old, memory, { ...cause, batchId });
    current.set(id, memory);
    changed.push(memory);
    if (old.status === "pending" && memory.status === "active") approved.push(memory);
  }

  for (const { id, replacesIds } of approved) {
    if (!replacesIds?.length) continue;
    const replaced = await tx
      .select({ id: memories.id })
      .from(memories)
      .where(
        and(
          inArray(memories.id, replacesIds),
          eq(memories.status, "active"),
          eq(memories.pinned, false),
          ne(memories.writtenBy, "staff"),
        ),
      );
    const set = { status: "superseded", supersededById: id } as const;
    const supersede = replaced.map((row) => ({ ...row, set }));
    await changeMemories(services, tx, supersede, { ...cause, reason: "replaced", batchId });
  }
  if (approved.length > 0) await services.events.publish(tx, "facts");
  if (changed.length > 0) await services.events.publish(tx, "memories");
  return { batchId, changed };
}

/** Adds one line to a memory's history. */
export async function recordChange(tx: Tx, before: Memory | null, after: Memory, cause: Cause) {
  await tx.insert(memoryChanges).values({
    spaceId: after.spaceId,
    memoryId: after.id,
    batchId: cause.batchId ?? randomUUID(),
    reason: cause.reason,
    before: before && stateOf(before),
    after: stateOf(after),
    version: after.version,
    byKind: cause.by.kind,
    byId: cause.by.personId,
    undoes: cause.undoes,
    sourceMessageIds: cause.sources?.messageIds,
    sourcePersonIds: cause.sources?.personIds,
  });
}
