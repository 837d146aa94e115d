import { and, desc, eq, isNotNull, ne, sql } from "drizzle-orm";
import { channels, conversations, messages, outbox, people, personas } from "../../db/schema/index.ts";
import { requireRole } from "../accounts/actor.ts";
import { findLane } from "../conversations/lanes.ts";
import { roomIds } from "../conversations/room.ts";
import { findOwnChat } from "../conversations/web-chats.ts";
import { avatarUrl } from "../files/avatars.ts";
import { placeLabel } from "../inspector/place-label.ts";
import { usableIn } from "../personas/usable-persona.ts";
import { inspectableBy } from "../runs/run-access.ts";
import type { Caller } from "../services.ts";
import { pendingIn, toldAt } from "./announce.ts";
import { guideOf, loadPlay } from "./load-play.ts";
import { playerName } from "./player-name.ts";
import { maySkip } from "./set-level.ts";
import { ENDED, levelIn } from "./storyline-schema.ts";

const MOST_LISTED = 200;

/** All that its player may know of a web chat's story. Null where there is none, or its persona has left. */
export function getStory(caller: Caller, { id }: { id: string }) {
  // One snapshot, so that a new level never shows its briefing before that is due.
  return caller.db.transaction(
    async (tx) => {
      const play = await loadPlay(tx, await findOwnChat(tx, caller.actor, id));
      const lane = play && (await findLane(tx, play.conversation, "system"));
      if (!play || !lane || !roomIds(play.conversation).includes(play.persona.id)) return null;
      const { conversation, storyline, level, persona } = play;
      const guide = await guideOf(tx, play);
      const ofThisLevel = sql`(${outbox.scheduled} ->> 'level')::integer = ${level}`;
      const pending = await tx.$count(outbox, and(pendingIn(tx, conversation.id), ofThisLevel));
      const [latest] = await tx
        .select({ id: messages.id })
        .from(messages)
        .where(and(eq(messages.conversationId, lane.id), ne(messages.authorKind, "person")))
        .orderBy(desc(messages.position))
        .limit(1);
      return {
        title: storyline.title,
        /** From 1. It is 0 once the story has ended. */
        level,
        /** Empty for those that lie ahead. */
        levelTitles: storyline.levels.map(({ title }, index) =>
          level === ENDED || index < level ? title : "",
        ),
        /** Or the ending. Null while it is on its way. */
        briefing: pending > 0 ? null : toldAt(play, await playerName(tx, conversation)),
        characterName: persona.name,
        guideName: guide?.name ?? null,
        /** It can be used wherever a chat's id can. */
        systemLaneId: lane.id,
        /** The newest hint or notice in that lane. */
        latestId: latest?.id ?? null,
        maySkip: maySkip(caller, conversation),
      };
    },
    { isolationLevel: "repeatable read", accessMode: "read only" },
  );
}

/** The stories that are being played where a member of staff may steer them, the latest first. */
export async function listStories(caller: Caller, { spaceId }: { spaceId: string }) {
  requireRole(caller.actor, spaceId, "moderator");
  const rows = await caller.db
    .select({
      conversation: conversations,
      channel: channels,
      player: people.name,
      persona: { name: personas.name, avatarId: personas.avatarId, storyline: personas.storyline },
      stored: sql<number | null>`coalesce(${messages.levelAfter}, ${messages.level}, ${conversations.level})`,
    })
    .from(conversations)
    .innerJoin(personas, eq(personas.id, conversations.storyPersonaId))
    .leftJoin(messages, eq(messages.id, conversations.activeLeafId))
    .leftJoin(channels, eq(channels.id, conversations.channelId))
    .leftJoin(people, eq(people.id, conversations.personId))
    .where(
      and(
        eq(conversations.spaceId, spaceId),
        usableIn(spaceId),
        isNotNull(personas.storyline),
        await inspectableBy(caller),
      ),
    )
    .orderBy(desc(conversations.lastMessageAt))
    .limit(MOST_LISTED);
  return rows.flatMap(({ conversation, channel, player, persona: { name, avatarId, storyline }, stored }) => {
    if (!storyline) return [];
    const place = placeLabel(conversation.platform, channel);
    return {
      id: conversation.id,
      place: player ? `${place} of ${player}` : place,
      lastMessageAt: conversation.lastMessageAt,
      persona: { name, avatarUrl: avatarUrl(avatarId) },
      title: storyline.title,
      level: levelIn(storyline, stored),
      levelTitles: storyline.levels.map(({ title }) => title),
    };
  });
}
