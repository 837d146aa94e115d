import { and, asc, inArray, ne } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { personas, runs } from "../../db/schema/index.ts";
import type { Actor } from "../accounts/actor.ts";
import { avatarUrl } from "../files/avatars.ts";
import { usableIn } from "../personas/usable-persona.ts";
import { reasonFor } from "../runs/run-access.ts";
import type { Conversation, Message } from "./conversation.ts";
import { inRoomOrder, isRoom, roomIds } from "./room.ts";

/** Those who spoke on a page beside the chat's own persona, also one who has since left. */
export async function loadOtherSpeakers(db: Queryable, mainId: string, page: Message[]) {
  const ids = new Set(page.flatMap(({ personaId }) => (personaId && personaId !== mainId ? personaId : [])));
  return ids.size > 0
    ? db
        .select()
        .from(personas)
        .where(inArray(personas.id, [...ids]))
    : [];
}

/** Null for a chat with one persona. `shown` is the end of the active branch. */
export async function readRoom(
  db: Queryable,
  actor: Actor,
  chat: Conversation,
  shown: { id: string; role: string }[],
) {
  if (!isRoom(chat)) return null;
  const rows = await db
    .select({ id: personas.id, name: personas.name, avatarId: personas.avatarId })
    .from(personas)
    .where(and(inArray(personas.id, roomIds(chat)), usableIn(chat.spaceId)));
  const members = inRoomOrder(chat, rows).map(({ avatarId, ...member }) => ({
    ...member,
    avatarUrl: avatarUrl(avatarId),
  }));

  const turn = shown
    .slice(
      Math.max(
        0,
        shown.findLastIndex(({ role }) => role === "user"),
      ),
    )
    .map(({ id }) => id);
  const tried = await db
    .select()
    .from(runs)
    .where(and(inArray(runs.triggerId, turn), ne(runs.kind, "impersonate")))
    .orderBy(asc(runs.seq));
  return {
    members,
    allAnswer: chat.allAnswer,
    /** Those whose reply failed since the person last spoke. Another's reply would otherwise cover that up. */
    missed: members.flatMap(({ id, name }) => {
      const run = tried.findLast(({ personaId }) => personaId === id);
      if (run?.state !== "failed" || run.kind !== "normal") return [];
      return { personaId: id, name, runId: run.id, reason: reasonFor(actor, run) };
    }),
  };
}
