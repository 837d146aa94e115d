import { eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { people } from "../../db/schema/index.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";

/** What `{{user}}` becomes in a briefing. In a channel, whoever is there is playing. */
export async function playerName(db: Queryable, { personId, userName, platform }: Conversation) {
  if (userName || !personId) return userName ?? "everyone";
  const [person] = await db.select().from(people).where(eq(people.id, personId));
  return (platform === WEB && person?.profile?.name) || (person?.name ?? "you");
}
