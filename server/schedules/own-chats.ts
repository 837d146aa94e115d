import { and, desc, eq, isNull } from "drizzle-orm";
import { conversations, personas } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { WEB } from "../conversations/conversation.ts";
import type { Caller } from "../services.ts";

/** The admin's latest web chats in a space, in which they may schedule a message too. */
export async function listOwnChats({ db, actor }: Caller, { spaceId }: { spaceId: string }) {
  requireRole(actor, spaceId, "admin");
  const rows = await db
    .select({ id: conversations.id, title: conversations.title, personaName: personas.name })
    .from(conversations)
    .innerJoin(personas, eq(personas.id, conversations.personaId))
    .where(
      and(
        eq(conversations.spaceId, spaceId),
        eq(conversations.personId, actor.personId),
        eq(conversations.platform, WEB),
        isNull(conversations.laneOf),
        isNull(conversations.deletedAt),
      ),
    )
    .orderBy(desc(conversations.lastMessageAt))
    .limit(20);
  return rows.map(({ id, title, personaName }) => ({ id, title: title ?? personaName }));
}
