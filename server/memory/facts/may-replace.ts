import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../../db/database.ts";
import { memories } from "../../../db/schema/index.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { reachOfConversation, withinReach } from "../audience/reach.ts";
import type { Memory } from "../memory.ts";

type Place = Pick<Memory, "spaceId" | "channelId" | "privateTo" | "shared">;

/** What all who can be told this memory may be told. */
export async function reachOfMemory(db: Queryable, { spaceId, channelId, privateTo, shared }: Place) {
  const place = { spaceId, channelId: shared ? null : channelId, personId: shared ? null : privateTo };
  return reachOfConversation(db, place, await loadCascade(db, place));
}

/** Whether `memory` can be used everywhere that `other` can. */
export async function reachesAsFar(db: Queryable, memory: Pick<Memory, "id">, other: Place) {
  const reach = await reachOfMemory(db, other);
  return (await db.$count(memories, and(eq(memories.id, memory.id), withinReach(reach, memories)))) > 0;
}

/** Only staff can change what staff have written or pinned. */
export const isProtected = ({ pinned, writtenBy }: Memory) => pinned || writtenBy === "staff";

/** A fact gives way only to one that takes its place for all of its readers. */
export async function mayReplace(db: Queryable, newer: Memory, older: Memory) {
  if (newer.aboutId !== older.aboutId || older.pinned) return false;
  if (isProtected(older) && newer.writtenBy !== "staff") return false;
  if (newer.personaId !== null && newer.personaId !== older.personaId) return false;
  return reachesAsFar(db, newer, older);
}
