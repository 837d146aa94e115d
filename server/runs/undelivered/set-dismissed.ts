import { and, eq, isNotNull, isNull, sql } from "drizzle-orm";
import { outbox } from "../../../db/schema/index.ts";
import { TroupeError } from "../../errors.ts";
import type { Caller } from "../../services.ts";
import { findPlaceOfEntry, GIVEN_UP, recordHandling } from "./find-undelivered.ts";

/** Takes an entry that was given up off the list, or undoes that. Its channel is left as it is. */
export async function setDismissed(caller: Caller, { id }: { id: string }, dismissed: boolean) {
  const place = await findPlaceOfEntry(caller, id);
  await caller.db.transaction(async (tx) => {
    const changed = await tx
      .update(outbox)
      .set({ dismissedAt: dismissed ? sql`now()` : null })
      .where(and(eq(outbox.id, id), GIVEN_UP, (dismissed ? isNull : isNotNull)(outbox.dismissedAt)))
      .returning({ id: outbox.id });
    if (changed.length === 0)
      throw new TroupeError(
        "conflict",
        "Somebody has dealt with that message already. Look at the list again.",
      );
    await recordHandling(tx, caller, place, dismissed ? "dismissed" : "brought back");
  });
}
