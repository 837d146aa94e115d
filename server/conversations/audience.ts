import type { Queryable } from "../../db/database.ts";
import { channelPath } from "../spaces/channel-path.ts";
import type { Conversation } from "./conversation.ts";

/** Who can read a conversation now: one person, those in a restricted channel, or with neither, the whole space. */
export async function audienceOf(db: Queryable, { spaceId, personId, channelId }: Conversation) {
  const path = channelId ? await channelPath(db, spaceId, channelId) : [];
  const closed = path.findLast(({ kind, restricted }) => restricted && kind !== "category");
  return { spaceId, personId, channelId: closed?.id ?? null };
}
