import { and, eq, isNotNull } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { memberships } from "../../db/schema/index.ts";
import { isAnyOf, type Slots, statement } from "../../db/statement.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";

const RECENT_MESSAGES = 12;

const selectPresence = statement(
  (db, { spaceId, speakers }: Slots<{ spaceId: string; speakers: string[] }>) =>
    db
      .select({ personId: memberships.personId, status: memberships.presence })
      .from(memberships)
      .where(
        and(
          eq(memberships.spaceId, spaceId),
          isAnyOf(memberships.personId, speakers),
          isNotNull(memberships.presence),
        ),
      ),
);

/** What the people who have just spoken in a channel are doing, where the platform tells it. */
export async function loadPresence(db: Queryable, { spaceId, channelId }: Conversation, history: Message[]) {
  if (!channelId) return [];
  const speakers = history.slice(-RECENT_MESSAGES).flatMap(({ personId }) => personId ?? []);
  const rows = await selectPresence(db, { spaceId, speakers });
  return rows.flatMap(({ personId, status }) => (status ? [{ personId, status }] : []));
}
