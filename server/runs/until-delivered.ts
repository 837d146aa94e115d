import { eq } from "drizzle-orm";
import { outbox } from "../../db/schema/index.ts";
import { createAlarm } from "../alarm.ts";
import { TroupeError } from "../errors.ts";
import type { Services } from "../services.ts";

const LOOK_AGAIN_MS = 5000;

/** Waits for a scheduled message to arrive, and resolves with its id among the conversation's messages. */
export async function untilDelivered({ db, events }: Services, entryId: string, signal: AbortSignal) {
  const alarm = createAlarm();
  const unsubscribe = events.subscribe(`outbox:${entryId}`, alarm.ring);
  try {
    while (true) {
      signal.throwIfAborted();
      const [entry] = await db.select().from(outbox).where(eq(outbox.id, entryId));
      if (entry?.messageId) return entry.messageId;
      if (entry?.state !== "scheduled")
        throw new TroupeError(
          "unavailable",
          entry?.problem ?? "The message was taken back before it arrived.",
        );
      await alarm.wait(LOOK_AGAIN_MS, signal);
    }
  } finally {
    unsubscribe();
  }
}
