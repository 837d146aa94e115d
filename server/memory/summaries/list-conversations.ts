import { and, desc, eq, isNotNull, isNull, ne } from "drizzle-orm";
import { channels, conversations, personas } from "../../../db/schema/index.ts";
import { requireRole } from "../../accounts/actor.ts";
import { API, WEB } from "../../conversations/conversation.ts";
import type { Caller } from "../../services.ts";
import { reachOfActor } from "../audience/reach.ts";
import { mayOpen } from "./open-conversation.ts";

const MOST_LISTED = 1000;

/** The conversations that a member of staff may open, the most recently active first. */
export async function listConversations(caller: Caller, { spaceId }: { spaceId: string }) {
  requireRole(caller.actor, spaceId, "moderator");
  const rows = await caller.db
    .select({ conversation: conversations, channel: channels.name, persona: personas.name })
    .from(conversations)
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(personas, eq(personas.id, conversations.personaId))
    .where(
      and(
        mayOpen(caller, await reachOfActor(caller, spaceId)),
        isNotNull(conversations.activeLeafId),
        isNull(conversations.laneOf),
        ne(conversations.platform, API),
      ),
    )
    .orderBy(desc(conversations.lastMessageAt))
    .limit(MOST_LISTED);
  return rows.map(({ conversation: { id, platform, title, lastMessageAt }, channel, persona }) => ({
    id,
    name: channel
      ? `#${channel}`
      : platform === WEB
        ? (title ?? `Chat with ${persona ?? "a persona"}`)
        : "Your direct messages",
    isPrivate: !channel,
    lastMessageAt,
  }));
}
