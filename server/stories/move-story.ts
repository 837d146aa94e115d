import { eq, inArray } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages } from "../../db/schema/index.ts";
import { modelSees } from "../conversations/message-rules.ts";
import { compareBranches } from "../conversations/move-leaf.ts";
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

/** A reply that met a level's goal is over. It counts unless the story has moved meanwhile, or has left it behind. */
export async function completeLevel(
  services: Services,
  tx: Tx,
  spaceId: string,
  replyId: string,
  level: number,
) {
  const [reply] = await tx.select().from(messages).where(eq(messages.id, replyId));
  const play = reply && (await loadPlay(tx, { id: reply.conversationId, laneOf: null, spaceId }));
  if (!reply || play?.persona.id !== reply.personaId || play.level !== level) return;
  const { left: below, joined } = await compareBranches(tx, play.conversation.activeLeafId, reply.id);
  if (joined.length > 0 || !modelSees(play.conversation, reply)) return;

  const next = levelAfter(play.storyline, level);
  const told = { notice: `Level ${level} is complete.`, earnedBy: reply.id };
  // One that was written over an older reply may lie far back, so the level ends where the conversation now is.
  if (reply.editedAt) return moveStory(services, tx, play, next, told);
  // What was said between its parts is answered in the next level.
  if (below.length > 0)
    await tx.update(messages).set({ level: next, levelAfter: null }).where(inArray(messages.id, below));
  const upToReply = { ...play.conversation, activeLeafId: reply.id };
  await moveStory(services, tx, { ...play, conversation: upToReply }, next, told);
}
