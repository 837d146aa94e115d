import { randomUUID } from "node:crypto";
import { and, asc, eq, gte, ne, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { type MemoryState, memories, memoryChanges } from "../../../db/schema/index.ts";
import { found, TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { among } from "../audience/reach.ts";
import { changeMemories, type MemoryChange } from "../facts/change-memories.ts";
import type { Memory } from "../memory.ts";
import { audit, byStaff, changeInBulk, lockMemories } from "./change-in-bulk.ts";
import { openView } from "./view.ts";

const FIELDS = ["text", "status", "pinned", "supersededById", "writtenBy"] as const;

/** Of a row of `memoryChanges`. */
export const isUndone = sql<boolean>`exists (
  select from ${memoryChanges} undo
  where undo.memory_id = ${memoryChanges.memoryId} and undo.undoes = ${memoryChanges.batchId})`;

/** Whether to share a fact is its person's choice alone. */
export const mayBeUndone = ({ reason }: MemoryChange) =>
  !["undone", "shared", "unshared", "repeated"].includes(reason);

const touched = ({ before, after }: Pick<MemoryChange, "before" | "after">) =>
  FIELDS.filter((field) => !before || before[field] !== after[field]);

/** What puts a memory back, or nothing where that would overwrite a later change. */
function reversal(memory: Memory, lines: MemoryChange[], later: MemoryChange[]) {
  const [before, after] = [lines[0]?.before ?? null, lines.at(-1)?.after];
  if (!after) return undefined;
  const fields = touched({ before, after });
  const overwritten =
    fields.some((field) => memory[field] !== after[field]) ||
    later.some(
      (line) =>
        line.version > (lines.at(-1)?.version ?? 0) && touched(line).some((field) => fields.includes(field)),
    );
  if (overwritten || fields.length === 0) return undefined;
  const set: Partial<MemoryState> = before
    ? Object.fromEntries(fields.map((field) => [field, before[field]]))
    : { status: "deleted" };
  return set;
}

/** A replaced fact comes back only if its successor goes, and cannot point at one that has been purged. */
async function heedSuccessors(tx: Tx, plans: { memory: Memory; set: Partial<MemoryState> }[]) {
  const named = plans.flatMap(({ memory, set }) => memory.supersededById ?? set.supersededById ?? []);
  const rows = await tx
    .select({ id: memories.id, status: memories.status })
    .from(memories)
    .where(among(memories.id, named));
  const statuses = new Map(rows.map(({ id, status }) => [id, status]));
  const reverted = new Set(plans.map(({ memory }) => memory.id));
  const stays = (id: string | null) => id && !reverted.has(id) && statuses.get(id) !== "deleted";
  return plans
    .filter(({ memory, set }) => !(set.status === "active" && stays(memory.supersededById)))
    .map(({ memory, set }) => ({
      memory,
      set: set.supersededById && !statuses.has(set.supersededById) ? { ...set, supersededById: null } : set,
    }));
}

/** Takes back one action, as far as the viewer can see it and nobody has changed the same thing since. */
export async function undoBatch(caller: Caller, { spaceId, batchId }: { spaceId: string; batchId: string }) {
  const view = await openView(caller, spaceId);
  const cause = {
    reason: "undone",
    by: byStaff(caller.actor),
    batchId: randomUUID(),
    undoes: batchId,
  } as const;

  return caller.db.transaction(async (tx) => {
    const rows = await tx
      .select({ line: memoryChanges })
      .from(memoryChanges)
      .innerJoin(memories, eq(memories.id, memoryChanges.memoryId))
      .where(and(eq(memoryChanges.batchId, batchId), view.changeVisible))
      .orderBy(asc(memoryChanges.seq));
    const first = found(rows, "change").line;
    if (!mayBeUndone(first))
      throw new TroupeError("invalid", "This change cannot be undone. Change the memory itself.");
    const lines = Map.groupBy(
      rows.map(({ line }) => line),
      ({ memoryId }) => memoryId,
    );
    const ids = [...lines.keys()];
    const locked = await lockMemories(tx, view, ids);
    // Read under the locks, so that a second undo of this batch sees the first.
    const since = await tx
      .select()
      .from(memoryChanges)
      .where(
        and(
          among(memoryChanges.memoryId, ids),
          gte(memoryChanges.seq, first.seq),
          ne(memoryChanges.batchId, batchId),
        ),
      );
    const later = Map.groupBy(since, ({ memoryId }) => memoryId);

    const plans = locked.map((memory) => {
      const after = later.get(memory.id) ?? [];
      const undone = new Set(after.map(({ undoes }) => undoes));
      const standing = after.filter((line) => !line.undoes && !undone.has(line.batchId));
      return {
        memory,
        set: undone.has(batchId) ? undefined : reversal(memory, lines.get(memory.id) ?? [], standing),
      };
    });
    const doable = await heedSuccessors(
      tx,
      plans.flatMap(({ memory, set }) => (set ? { memory, set } : [])),
    );
    if (doable.length === 0) {
      throw new TroupeError(
        "conflict",
        "Nothing was undone, because it has been undone or changed since. Its history shows by whom.",
      );
    }

    for (const alike of Map.groupBy(doable, ({ set }) => JSON.stringify(set)).values()) {
      const { set } = found(alike, "change");
      const group = alike.map(({ memory }) => memory);
      if (set.text === undefined) await changeInBulk(caller, tx, group, set, cause);
      else
        await changeMemories(
          caller,
          tx,
          group.map(({ id }) => ({ id, set })),
          cause,
        );
    }
    await audit(
      tx,
      caller.actor,
      "undid a change to",
      doable.map(({ memory }) => memory),
    );
    return { changed: doable.length, left: plans.length - doable.length };
  });
}
