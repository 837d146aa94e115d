import { and, eq } from "drizzle-orm";
import type { Queryable } from "../../db/database.ts";
import { conversations, personas } from "../../db/schema/index.ts";
import type { Conversation } from "../conversations/conversation.ts";
import { levelOf } from "../conversations/level-at.ts";
import { selectUsablePersona, usableIn } from "../personas/usable-persona.ts";
import { levelIn } from "./storyline-schema.ts";

type EitherLane = Pick<Conversation, "id" | "laneOf" | "spaceId">;

export type Play = NonNullable<Awaited<ReturnType<typeof loadPlay>>>;

/** The story that is being played in a conversation. There is none once it or its persona has been removed. */
export async function loadPlay(db: Queryable, { id, laneOf, spaceId }: EitherLane) {
  const [row] = await db
    .select({ conversation: conversations, persona: personas, stored: levelOf(laneOf ?? id) })
    .from(conversations)
    .innerJoin(personas, eq(personas.id, conversations.storyPersonaId))
    .where(and(eq(conversations.id, laneOf ?? id), usableIn(spaceId)));
  const storyline = row?.persona.storyline;
  if (!row || !storyline) return undefined;
  const { conversation, persona, stored } = row;
  return { conversation, persona, storyline, level: levelIn(storyline, stored) };
}

/** A guide that was deleted, or that this server may not use, is no guide. */
export async function guideOf(db: Queryable, play: Pick<Play, "conversation" | "storyline"> | undefined) {
  if (!play?.storyline.guideId) return undefined;
  const [guide] = await selectUsablePersona(db, play.conversation.spaceId, play.storyline.guideId);
  return guide;
}

export const findGuide = async (db: Queryable, conversation: EitherLane) =>
  guideOf(db, await loadPlay(db, conversation));
