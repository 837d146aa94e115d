import { and, eq, inArray, isNotNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { memberships } from "../../db/schema/index.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";

const RECENT_MESSAGES = 12;

/** What the people who have just spoken in a channel are doing, where the platform tells it. */
export async function loadPresence(db: Queryable, { spaceId, channelId }: Conversation, history: Message[]) {
  if (!channelId) return [];
  const speakers = history.slice(-RECENT_MESSAGES).flatMap(({ personId }) => personId ?? []);
  const rows = await db
    .select({ personId: memberships.personId, status: memberships.presence })
    .from(memberships)
    .where(
      and(
        eq(memberships.spaceId, spaceId),
        inArray(memberships.personId, speakers),
        isNotNull(memberships.presence),
      ),
    );
  return rows.flatMap(({ personId, status }) => (status ? [{ personId, status }] : []));
}
