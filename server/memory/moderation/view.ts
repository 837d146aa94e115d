import { and, type SQL, type SQLWrapper, sql } from "drizzle-orm";
import { conversations, documents, memories, memoryChanges } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import type { Caller } from "../../services.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { loadPlaces } from "../audience/places.ts";
import { reachOfActor, withinReach } from "../audience/reach.ts";

// The parts of a deleted document come back with it, and not one by one.
const ofNoDeletedFile = sql`(${memories.documentId} is null or ${memories.documentId} not in (
  select ${documents.id} from ${documents} where ${documents.deletedAt} is not null))`;

/** A space's memories as one moderator may see them. Every service of this folder starts here. */
export async function openView(caller: Caller, spaceId: string) {
  requireRole(caller.actor, spaceId, "moderator");
  const reach = await reachOfActor(caller, spaceId);
  const cascade = await loadCascade(caller.db, { spaceId });
  const places = await loadPlaces(caller.db, spaceId, cascade.values);
  const { channelId, privateTo, ageRestricted } = memories;
  const ifShared = (shared: SQLWrapper): SQL =>
    sql`${and(withinReach(reach, { spaceId: memories.spaceId, channelId, privateTo, ageRestricted, shared }), ofNoDeletedFile)}`;
  return {
    reach,
    cascade,
    places,
    visible: ifShared(memories.shared),
    /** Sharing a fact opens its words, and not the conversation that it came from. */
    sourceVisible: ifShared(sql`false`),
    /** Nor what it said before it was shared. It needs `memoryChanges` joined to `memories`. */
    changeVisible: ifShared(sql`(${memories.shared} and (${memoryChanges.after} ->> 'shared')::boolean)`),
    conversationVisible: withinReach(reach, {
      spaceId: conversations.spaceId,
      channelId: conversations.channelId,
      privateTo: conversations.personId,
      ageRestricted: sql`false`,
      shared: sql`false`,
    }),
  };
}

export type View = Awaited<ReturnType<typeof openView>>;
