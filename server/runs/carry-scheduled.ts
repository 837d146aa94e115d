import { and, eq, inArray, sql } from "drizzle-orm";
import type { Tx } from "../../db/database.ts";
import { conversations, messages, outbox } from "../../db/schema/index.ts";
import type { Conversation, Message } from "../conversations/conversation.ts";
import { readBranch } from "../conversations/message-tree.ts";

/**
 * A reminder that arrived below a reply would leave the page with it when that reply is written again. So it moves
 * below the new one, unless somebody has answered it or it was about the old one. `before` is the conversation as
 * it was until the new reply joined it.
 */
export async function carryScheduled(tx: Tx, before: Conversation, replaced: Message, sibling: Message) {
  const { activeLeafId } = before;
  if (!activeLeafId || activeLeafId === replaced.id) return;
  const below = await readBranch(tx, activeLeafId, replaced.position + 1);
  const [first] = below;
  if (first?.parentId !== replaced.id || !below.every(({ extras }) => extras.scheduled)) return;
  const ofThem = inArray(
    outbox.messageId,
    below.map(({ id }) => id),
  );
  if ((await tx.$count(outbox, and(ofThem, sql`${outbox.scheduled} ->> 'followsId' = ${replaced.id}`))) > 0)
    return;

  await tx.update(messages).set({ parentId: sibling.id }).where(eq(messages.id, first.id));
  await tx.update(conversations).set({ activeLeafId }).where(eq(conversations.id, before.id));
}
