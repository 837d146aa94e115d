import { and, eq, isNotNull } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages } from "../../db/schema/index.ts";
import { type Conversation, WEB } from "../conversations/conversation.ts";
import { openLane } from "../conversations/lanes.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { loadCast } from "../triggers/load-cast.ts";
import { loadPlay } from "./load-play.ts";
import { moveStory } from "./move-story.ts";

/** Starts a persona's story at its first level in a locked conversation, in place of any other. */
export async function beginStory(services: Services, tx: Tx, conversation: Conversation, personaId: string) {
  const here = eq(conversations.id, conversation.id);
  if (conversation.storyPersonaId) {
    // The other story's levels would open this one's to whoever goes back to a message of theirs.
    const played = and(eq(messages.conversationId, conversation.id), isNotNull(messages.level));
    await tx.update(messages).set({ level: null, levelAfter: null }).where(played);
  }
  await tx.update(conversations).set({ storyPersonaId: personaId, level: 1 }).where(here);
  const play = await loadPlay(tx, conversation);
  if (!play) return;
  const { activeLeafId } = play.conversation;
  if (activeLeafId) {
    // The message that called the persona is the story's first, or else each of its greetings is.
    const last = tx
      .select({ position: messages.position })
      .from(messages)
      .where(eq(messages.id, activeLeafId));
    const opening = and(eq(messages.conversationId, conversation.id), eq(messages.position, last));
    await tx.update(messages).set({ level: 1 }).where(opening);
  }
  if (conversation.platform === WEB) await openLane(tx, conversation, "system");
  await moveStory(services, tx, { ...play, level: 1 }, 1, {});
}

/** A persona with a story is about to speak. A place plays one story, which gives way only once its persona has gone. */
export async function beginIfFree(services: Services, tx: Tx, conversation: Conversation, personaId: string) {
  if (conversation.laneOf || conversation.storyPersonaId === personaId) return;
  const other = await loadPlay(tx, conversation);
  if (other) {
    const cast = await loadCast(tx, await loadCascade(tx, conversation), conversation);
    // In a direct message only the main persona ever speaks.
    const anyMaySpeak = conversation.channelId !== null || conversation.platform === WEB;
    if (cast.some(({ id, main }) => id === other.persona.id && (main || anyMaySpeak))) return;
  }
  await beginStory(services, tx, conversation, personaId);
}
