import { eq, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, outbox, type ScheduledMessage } from "../../db/schema/index.ts";
import type { Sources } from "../context/index.ts";
import type { Conversation } from "../conversations/conversation.ts";
import type { Lane } from "../conversations/lane-schema.ts";
import { laneOf, openLane } from "../conversations/lanes.ts";
import { sourceColumns } from "../conversations/source-columns.ts";
import { found, TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";
import { loadCascade } from "../settings/load-cascade.ts";
import { storable } from "../text.ts";

type Columns = typeof outbox.$inferInsert;

export interface MessageToSchedule
  extends Pick<Columns, "conversationId" | "content" | "details" | "replyToId" | "mentionable">,
    ScheduledMessage {
  /** Null for one of Troupe's own, which is signed with `authorName`. */
  personaId: string | null;
  /** What it was made from. Deleting any of these takes it back, if it has not arrived. */
  sources?: Sources;
}

const LONGEST_DELAY_MS = 10 * 365 * 24 * 60 * 60_000;

/**
 * Puts a message in the outbox, to arrive after `delayMs` or at a given moment: once, and in the order of those
 * times. Until then nothing shows it. It checks no access, and takes effect when the transaction commits.
 */
export async function scheduleMessage(
  services: Pick<Services, "queue" | "events">,
  tx: Tx,
  message: MessageToSchedule,
  delayMs: number | Date,
  /** Left out, the lane that `conversationId` is. */
  lane?: Lane,
) {
  const { conversationId, personaId, content, details, replyToId, mentionable, sources, ...rest } = message;
  const ms = delayMs instanceof Date ? Math.max(0, delayMs.getTime() - Date.now()) : delayMs;
  if (!(ms >= 0 && ms <= LONGEST_DELAY_MS))
    throw new TroupeError(
      "invalid",
      "A message can wait from no time at all to ten years. Choose a time within that.",
    );
  if (!content.trim()) throw new TroupeError("invalid", "The message is empty. Write what it should say.");

  const named = found(
    await tx.select().from(conversations).where(eq(conversations.id, conversationId)),
    "conversation",
  );
  const conversation = await openLane(tx, named, lane ?? laneOf(named));
  // Rounded down, because the column rounds to the nearest millisecond and could otherwise lie in the future.
  const afterDelay = sql`date_trunc('milliseconds', now() + make_interval(secs => ${ms / 1000}))`;
  const rows = await tx
    .insert(outbox)
    .values({
      conversationId: conversation.id,
      lane: laneOf(conversation),
      personaId,
      voice: await voiceOf(tx, conversation, personaId),
      content: storable(content),
      details,
      replyToId,
      mentionable,
      progress: { parts: [], sends: 0 },
      state: "scheduled",
      scheduled: { ...rest, authorName: personaId ? undefined : (rest.authorName ?? "Troupe") },
      deliverAt: delayMs instanceof Date ? delayMs : afterDelay,
      queuedAt: delayMs === 0 ? sql`now()` : null,
      ...(sources && sourceColumns(sources)),
    })
    .returning({ id: outbox.id, conversationId: outbox.conversationId, deliverAt: outbox.deliverAt });
  if (delayMs === 0) await services.queue.enqueue(tx, conversation.id, "scheduled");
  else await services.events.publish(tx, "schedules");
  return found(rows, "message");
}

/** In a channel, only the main persona speaks as the bot. */
async function voiceOf(tx: Tx, conversation: Conversation, personaId: string | null) {
  if (!personaId || !conversation.channelId) return "bot";
  return (await loadCascade(tx, conversation)).values.personaId === personaId ? "bot" : "speaker";
}
