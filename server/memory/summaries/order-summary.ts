import type { Queryable } from "../../../db/database.ts";
import { summaries } from "../../../db/schema/index.ts";
import { readBranch } from "../../conversations/message-tree.ts";
import { publish } from "../../events.ts";
import { audienceColumns } from "../audience/reach.ts";
import type { Place } from "./load-standing.ts";

type Order = Pick<typeof summaries.$inferInsert, "cause" | "room" | "missedStart">;

/** The last message before `until` on a branch, unless a reset has left it behind. */
export async function anchorBefore(db: Queryable, { conversation }: Place, leafId: string, until: number) {
  const [anchor] = await readBranch(db, leafId, until - 1);
  return anchor && !(conversation.resetAt && anchor.sentAt <= conversation.resetAt) ? anchor : undefined;
}

/** Has a summary written of all up to and including a message. It is safe to repeat. */
export async function orderSummary(db: Queryable, place: Place, messageId: string, order: Order) {
  const { conversation, cascade } = place;
  await db
    .insert(summaries)
    .values({
      ...audienceColumns(conversation, cascade),
      conversationId: conversation.id,
      messageId,
      ...order,
    })
    .onConflictDoNothing();
  await publish(db, "summaries");
}
