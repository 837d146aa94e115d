import { eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { people } from "../../db/schema/index.ts";
import type { Conversation } from "../conversations/conversation.ts";

/** What `{{user}}` becomes in a briefing. In a channel, whoever is there is playing. */
export async function playerName(db: Queryable, { personId, userName }: Conversation) {
  if (userName || !personId) return userName ?? "everyone";
  const [person] = await db.select({ name: people.name }).from(people).where(eq(people.id, personId));
  return person?.name ?? "you";
}
