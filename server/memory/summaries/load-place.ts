import type { Queryable } from "../../../db/database.ts";
import type { Conversation } from "../../conversations/conversation.ts";
import { loadCascade } from "../../settings/load-cascade.ts";
import { reachOfConversation } from "../audience/reach.ts";
import type { Place } from "./load-standing.ts";

/** A conversation as a run in it would find it. */
export async function loadPlace(db: Queryable, conversation: Conversation): Promise<Place> {
  const cascade = await loadCascade(db, conversation);
  return { conversation, cascade, reach: await reachOfConversation(db, conversation, cascade) };
}
