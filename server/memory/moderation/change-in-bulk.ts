import { and, asc, type SQL, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { type MemoryState, memories, memoryChanges } from "../../../db/schema/index.ts";
import type { Actor } from "../../accounts/actor.ts";
import { record } from "../../audit/record.ts";
import type { Services } from "../../services.ts";
import { among } from "../audience/reach.ts";
import { type Cause, stateOf } from "../facts/change-memories.ts";
import type { Memory } from "../memory.ts";
import { MEMORY_COLUMNS } from "../store-memories.ts";
import type { View } from "./view.ts";

export const byStaff = ({ personId }: Actor) => ({ kind: "staff", personId }) as const;

/** In the order in which `changeMemories` locks, so that two actions never wait for each other. */
export const lockMemories = (tx: Tx, view: View, ids: readonly string[], which?: SQL): Promise<Memory[]> =>
  tx
    .select(MEMORY_COLUMNS)
    .from(memories)
    .where(and(among(memories.id, ids), view.visible, which))
    .orderBy(asc(memories.id))
    .for("no key update");

/** What `changeMemories` does, in two statements for thousands of locked memories, where no words change. */
export async function changeInBulk(
  { events }: Services,
  tx: Tx,
  locked: readonly Memory[],
  set: Partial<Omit<MemoryState, "text">>,
  { reason, by, batchId, undoes }: Cause & { batchId: string },
) {
  if (locked.length === 0) return;
  const these = among(
    memories.id,
    locked.map(({ id }) => id),
  );
  await tx
    .update(memories)
    .set({ ...set, version: sql`${memories.version} + 1`, changedAt: sql`now()` })
    .where(these);
  const lines = locked
    .toSorted((a, b) => b.seq - a.seq)
    .map((old) => ({ space: old.spaceId, memory: old.id, before: stateOf(old), version: old.version + 1 }));
  await tx.execute(sql`
    insert into ${memoryChanges} (space_id, memory_id, before, after, version, batch_id, reason, by_kind, by_id, undoes)
    select space, memory, before, before || ${JSON.stringify(set)}::text::jsonb, version,
      ${batchId}::uuid, ${reason}::text, ${by.kind}::text, ${by.personId}::uuid, ${undoes ?? null}::uuid
    from jsonb_to_recordset(${JSON.stringify(lines)}::text::jsonb)
      as line(space uuid, memory uuid, before jsonb, version integer)`);
  await events.publish(tx, "memories");
}

/** The audit log gets a count and no words. What a moderator does to their own private memories is their affair. */
export async function audit(tx: Tx, actor: Actor, verb: string, changed: readonly Memory[]) {
  const open = changed.filter(({ privateTo, shared }) => shared || !privateTo);
  const what = open.length === 1 ? "a memory" : `${open.length.toLocaleString("en")} memories`;
  if (open[0])
    await record(tx, actor, { action: "memory", spaceId: open[0].spaceId, summary: `${verb} ${what}` });
}
