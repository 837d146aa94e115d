import { eq } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages } from "../../db/schema/index.ts";
import type { Message } from "../conversations/conversation.ts";
import { loadPlace } from "../memory/summaries/load-place.ts";
import { wantsSummaries } from "../memory/summaries/load-standing.ts";
import { orderSummary } from "../memory/summaries/order-summary.ts";
import type { Services } from "../services.ts";
import { type Announcement, announce } from "./announce.ts";
import { loadPlay, type Play } from "./load-play.ts";
import { ENDED, levelAfter } from "./storyline-schema.ts";

/** Puts a locked conversation's active branch in a level from its next message on, and tells the player. */
export async function moveStory(services: Services, tx: Tx, play: Play, level: number, told: Announcement) {
  const { id, activeLeafId } = play.conversation;
  if (activeLeafId) await tx.update(messages).set({ levelAfter: level }).where(eq(messages.id, activeLeafId));
  else await tx.update(conversations).set({ level }).where(eq(conversations.id, id));
  if (activeLeafId && play.level !== ENDED && level > play.level) await summarise(tx, play, activeLeafId);
  await announce(services, tx, { ...play, level }, told);
}

async function summarise(tx: Tx, { conversation }: Play, lastId: string) {
  const place = await loadPlace(tx, conversation);
  const optedOut = place.reach.optedOut.ofMemory.includes(conversation.personId ?? "");
  if (wantsSummaries(place.cascade) && !optedOut) await orderSummary(tx, place, lastId, { cause: "level" });
}

/** A reply that met a level's goal has been delivered. It counts unless the story has moved while it was written. */
export async function completeLevel(
  services: Services,
  tx: Tx,
  spaceId: string,
  reply: Message,
  level: number,
) {
  const play = await loadPlay(tx, { id: reply.conversationId, laneOf: null, spaceId });
  if (reply.hidden || play?.persona.id !== reply.personaId || play.level !== level) return;
  const notice = `Level ${level} is complete.`;
  await moveStory(services, tx, play, levelAfter(play.storyline, level), { notice, earnedBy: reply.id });
}
