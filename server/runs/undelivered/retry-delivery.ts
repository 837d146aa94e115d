import { and, eq, gt, isNotNull, sql } from "drizzle-orm";
import type { Tx } from "../../../db/database.ts";
import { conversations, outbox } from "../../../db/schema/index.ts";
import { lockConversation } from "../../conversations/conversation.ts";
import { TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { droppedBecause } from "../dropped-because.ts";
import type { OutboxEntry } from "../outbox.ts";
import { findPlaceOfEntry, GIVEN_UP, recordHandling } from "./find-undelivered.ts";
import { describeOutOfDate, OUT_OF_DATE } from "./out-of-date.ts";

const cannot = (why: string) => new TroupeError("conflict", `That message cannot be sent now. ${why}`);

/** Puts an entry that was given up back in the outbox, with its record of what it has posted. */
export async function retryDelivery(caller: Caller, { id }: { id: string }) {
  const place = await findPlaceOfEntry(caller, id);
  await caller.db.transaction(async (tx) => {
    const conversation = await lockConversation(tx, place.conversation.id);
    const [row] = await tx
      .select({ entry: outbox, outOfDate: OUT_OF_DATE })
      .from(outbox)
      .innerJoin(conversations, eq(conversations.id, outbox.conversationId))
      .where(and(eq(outbox.id, id), GIVEN_UP))
      .for("no key update");
    if (!row) throw cannot("It is already on its way, has arrived, or was taken back.");
    const { entry, outOfDate } = row;
    const refusal = outOfDate ? describeOutOfDate(outOfDate) : await droppedBecause(tx, conversation, entry);
    if (refusal) throw cannot(refusal);

    await tx
      .update(outbox)
      .set({
        state: entry.scheduled ? "scheduled" : "waiting",
        // Not 0, which stands for an entry that no platform can have yet.
        attempts: 1,
        retriedAt: sql`now()`,
        dismissedAt: null,
        effects: await effectsStillDue(tx, entry),
      })
      .where(eq(outbox.id, id));
    await caller.queue.enqueue(tx, conversation.id, entry.scheduled ? "scheduled" : undefined);
    await recordHandling(tx, caller, place, "retried");
  });
}

/** Variables, lore timers and a note as an old reply saw them would undo those of the replies after it. */
async function effectsStillDue(tx: Tx, { conversationId, seq, effects }: OutboxEntry) {
  const later = and(
    eq(outbox.conversationId, conversationId),
    gt(outbox.seq, seq),
    isNotNull(outbox.runId),
    isNotNull(outbox.personaId),
  );
  if (!effects || (await tx.$count(outbox, later)) === 0) return effects;
  return { completesLevel: effects.completesLevel };
}
