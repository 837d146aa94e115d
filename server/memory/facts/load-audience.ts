import type { Queryable } from "../../../db/database.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { loadPlaces } from "../audience/places.ts";
import { reachOfConversation } from "../audience/reach.ts";
import type { Memory } from "../memory.ts";

type Placed = Pick<Memory, "spaceId" | "channelId" | "privateTo" | "shared">;

/** The settings where a fact belongs, and what all who can be told it may be told. */
export async function loadAudience(db: Queryable, { spaceId, channelId, privateTo, shared }: Placed) {
  const place = { spaceId, channelId: shared ? null : channelId, personId: shared ? null : privateTo };
  const cascade = await loadCascade(db, place);
  return {
    cascade,
    reach: await reachOfConversation(db, place, cascade),
    places: await loadPlaces(db, spaceId, cascade.values),
  };
}
