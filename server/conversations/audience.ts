import type { Queryable } from "../../db/database.ts";
import { placesOf } from "../memory/audience/places.ts";
import { type Cascade, loadCascade } from "../settings/load-cascade.ts";
import type { Conversation } from "./conversation.ts";

/** Who can read a conversation now: one person, those in a channel that not everyone can read, or the whole space. */
export async function audienceOf(
  db: Queryable,
  { spaceId, personId, channelId }: Conversation,
  cascade?: Cascade,
) {
  if (!channelId) return { spaceId, personId, channelId };
  const { path, values } = cascade ?? (await loadCascade(db, { spaceId, channelId }));
  const isOpen = placesOf(path, values.memberRole).get(channelId)?.openness === "everyone";
  return { spaceId, personId, channelId: isOpen ? null : channelId };
}
