import { eq } from "drizzle-orm";
import type { Db } from "../../db/database.ts";
import { messages } from "../../db/schema/index.ts";
import type { ReactionChange } from "../runs/inbox.ts";
import { storable } from "../text.ts";
import { lockLogged } from "./lock-logged.ts";

/** Keeps count of a logged message's reactions. Those to the parts of a reply are added up. */
export function logReaction(
  db: Db,
  platform: string,
  { channelId, messageId, emoji, change }: ReactionChange,
) {
  return db.transaction(async (tx) => {
    const [stored] = await lockLogged(tx, platform, channelId, [messageId]);
    if (!stored) return;
    const counts = new Map(emoji === null ? [] : Object.entries(stored.extras.reactions ?? {}));
    if (emoji !== null) {
      const name = storable(emoji);
      const count = change === "cleared" ? 0 : (counts.get(name) ?? 0) + (change === "added" ? 1 : -1);
      if (count > 0) counts.set(name, count);
      else counts.delete(name);
    }
    const reactions = counts.size > 0 ? Object.fromEntries(counts) : undefined;
    await tx
      .update(messages)
      .set({ extras: { ...stored.extras, reactions } })
      .where(eq(messages.id, stored.id));
  });
}
