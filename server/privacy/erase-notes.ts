import { inArray, or } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { memoryUses, notes, outbox } from "../../db/schema/index.ts";
import { redactDerived } from "../conversations/redact-derived.ts";
import { among } from "../memory/audience/reach.ts";
import type { Services } from "../services.ts";
import { namesAny } from "./naming.ts";

/** Erases the notes that may repeat these memories: their prompts held one, or the message behind it. */
export async function eraseNotesOn(services: Services, tx: Tx, memoryIds: string[], messageIds: string[]) {
  const used = tx
    .select({ id: memoryUses.runId })
    .from(memoryUses)
    .where(among(memoryUses.memoryId, memoryIds));
  const replies = tx.select({ id: outbox.messageId }).from(outbox).where(inArray(outbox.runId, used));
  const erased = await tx
    .update(notes)
    .set({ text: null })
    .where(
      or(
        inArray(notes.messageId, replies),
        messageIds.length > 0 ? namesAny(notes.sourceMessageIds, messageIds) : undefined,
      ),
    )
    .returning({ id: notes.id });
  // Whatever drew on a note names it among its messages.
  if (erased.length > 0)
    await redactDerived(services, tx, { messageIds: erased.map(({ id }) => id), personIds: [] });
}
